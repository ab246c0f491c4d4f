"""Puzzles made from mistakes, and a player's progress."""
