"""Telling people: notices by email, push and webhook, and waking clients that wait."""
