"""A class quiz: one pack of questions, which ends in marks."""
