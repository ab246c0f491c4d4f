"""Leagues and cup nights."""
