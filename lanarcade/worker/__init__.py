"""Runs people's own code, and long jobs, in a child process with a time limit. It stops accidents; it is no sandbox."""
