"""Finished matches: keeping them, rating them, exporting them and playing them back."""
