"""What runs in a bot file's own process.

It uses only the standard library, so that any Python from 3.9 can run it. It is imported there as a top-level package,
under a name that no module of a player's is likely to have.
"""
