def strategy(history, rng):
    """Hits back, but forgives one time in three."""
    if history.theirs and history.theirs[-1] == "STEAL" and rng.random() > 1 / 3:
        return "STEAL"
    return "SHARE"
