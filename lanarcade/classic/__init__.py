"""The published protocols of four of the games: one translator each, with no rules and no I/O."""
