"""Notices to players and clubs, by Web Push, email and webhook."""
