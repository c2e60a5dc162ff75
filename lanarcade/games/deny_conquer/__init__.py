"""Deny and Conquer: lock a cell, paint more than half of it, and it is yours."""
