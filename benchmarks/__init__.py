"""Measurements that are too slow, or too dependent on the computer, to be tests."""
