"""A lesson in the window: choosing it, following it, and its results."""
