"""What answers the host's page. It runs on the threads of that page's connections."""
