"""The lobby thread, and the way from a request to its handler."""
