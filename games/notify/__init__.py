"""Telling people: notices by email and webhook, and waking clients that wait for a move."""
