"""Sprites, the font, sounds and questions, found with importlib.resources."""
