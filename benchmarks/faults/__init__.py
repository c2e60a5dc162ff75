"""Whole events through every kind of fault, each checked against a count that the server has no part in."""
