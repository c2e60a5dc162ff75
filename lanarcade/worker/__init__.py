"""Runs code that people have written in a child process, with a time limit. It stops accidents; it is no sandbox."""
