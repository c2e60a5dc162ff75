"""Steal or Share: the repeated prisoner's dilemma, for coins."""
