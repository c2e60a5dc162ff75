"""What every game is made of. It does no I/O, and names no game."""
