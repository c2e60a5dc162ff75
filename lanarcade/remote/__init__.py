"""The player's end of a connection, for the window, the console and bots."""
