"""The records in the window: history, leaderboards, export and replay."""
