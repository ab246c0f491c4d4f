"""Readers of the files that people bring. They are plain Python, with no database."""
