"""Who is on the server: admission, names and moderation. Only the lobby thread is here."""
