"""Games from outside. Each file or package runs in a worker of its own, so the server never runs its code."""
