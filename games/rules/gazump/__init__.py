"""Gazump: be the first to play out six cards, as the dice allow."""
