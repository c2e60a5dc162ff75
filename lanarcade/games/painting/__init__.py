"""What the painting games share: locking a cell, scribbling on it and claiming it. This folder is not a game."""
