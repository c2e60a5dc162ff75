"""The page from which a guest plays in a browser."""
