"""The connection to a server, and which screen to show."""
