"""One scene a game."""
