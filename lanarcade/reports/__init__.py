"""What a host takes home from the records: sheets, results and the handout."""
