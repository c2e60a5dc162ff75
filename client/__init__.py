"""The Pygame window."""
