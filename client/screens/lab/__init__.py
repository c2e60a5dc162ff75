"""The Lab: a tournament of Steal or Share strategies, to watch."""
