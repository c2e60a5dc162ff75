"""The frame loop, widgets and dialogs. Nothing here knows of a game or a server."""
