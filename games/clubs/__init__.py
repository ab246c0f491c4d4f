"""Clubs, with their seasons, guests and log."""
