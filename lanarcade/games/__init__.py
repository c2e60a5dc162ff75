"""One folder a game. See docs/adding-a-game.md for what a folder may hold."""
