"""Heist: Steal or Share for the whole room, with promises and traps."""
