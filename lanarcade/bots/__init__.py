"""Computer players. A bot sees only what a person in its seat would see."""
