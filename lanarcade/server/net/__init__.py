"""What runs on the acceptor, client and flusher threads."""
