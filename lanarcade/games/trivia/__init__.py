"""Trivia: the first right answer takes the points."""
