"""The games as pure Python: no Django, no clock, and no randomness but what is passed in."""
