"""What runs on the lobby thread."""
