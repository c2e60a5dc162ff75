"""Scripts for maintainers and the launchers."""
