"""Buttons, fields and the like, and the focus that moves among them."""
