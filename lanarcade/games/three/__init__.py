"""Game of Three: add -1, 0 or 1, divide by three, and race to 1."""
