"""Running an event: feeding it inputs, booking its tables and keeping its time. Only the lobby thread is here."""
