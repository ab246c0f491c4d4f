"""A thread on each match, tournament and club."""
