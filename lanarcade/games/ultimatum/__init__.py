"""Ultimatum: take the offer, or leave both with nothing."""
