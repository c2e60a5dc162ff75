"""A match on screen: its scene, and then its result."""
