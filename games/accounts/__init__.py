"""Players' logins, passwords and API tokens."""
