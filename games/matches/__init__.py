"""Matches, from the lobby through play to the lists and searches of past ones."""
