"""Reviewing Gazump: in hindsight, with every hand face up, and as each seat saw it."""
