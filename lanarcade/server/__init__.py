"""Listeners, connections, the lobby and the game thread."""
