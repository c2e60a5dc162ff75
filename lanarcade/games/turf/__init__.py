"""Turf: Deny and Conquer in two teams, with repainting, enclosing, ink and denial."""
