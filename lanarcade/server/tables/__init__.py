"""Tables: seating people, and starting their matches. Only the lobby thread is here."""
