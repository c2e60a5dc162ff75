"""The screens of live events."""
