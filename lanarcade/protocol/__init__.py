"""The native messages and their framing, without I/O."""
