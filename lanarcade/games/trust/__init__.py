"""Trust: what is sent grows on the way, and nothing need come back."""
