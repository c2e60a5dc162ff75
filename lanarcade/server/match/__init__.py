"""What runs on a game thread."""
