"""Lessons: their plans and files, the students, and what the results come to."""
