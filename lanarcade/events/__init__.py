"""Whole-room events. Each kind is a pure machine in a folder of its own, and this folder holds what they share."""
