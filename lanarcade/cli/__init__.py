"""The `lanarcade` command, one module a subcommand."""
