"""The rules: deterministic state machines with no socket, thread, clock or global randomness."""
