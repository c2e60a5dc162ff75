"""What the experiments share: their rounds, their bots, and how a lesson teaches them."""
