"""The installation: its settings, its routes, and the processes that run it."""
