"""The backend that checks every login's password, its hasher, and the store of sessions."""

import threading
from contextlib import suppress
from typing import Any

from django.contrib.auth import hashers
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.http import HttpRequest

from games.accounts.selectors import MAX_ACCOUNTS_PER_EMAIL, accounts_known_as
from games.lib import rate_limits
from games.lib.snapshots import outside_snapshot
from games.models import Player
from games.names import name_key


class _WrongCredentials(Exception):
    pass


class RateLimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Player | None:
        address, name = (
            rate_limits.client_network(request) if request else "",
            name_key(username or ""),
        )
        rate_limits.LOGINS.count(address)
        accounts = accounts_known_as(username or "")[:MAX_ACCOUNTS_PER_EMAIL]
        # With no account it is still asked once, so that a wrong name takes as long.
        for tried, hashed in accounts.values_list("username", "password") or [(name, "")]:
            # A new password starts its counts afresh, which is how a locked-out player gets in.
            lock = (name, hashed)
            # The tight limit is on the pair, so a stranger's guesses do not lock its owner out.
            with (
                suppress(_WrongCredentials),
                rate_limits.WRONG_PASSWORDS.on_failure((lock, address)),
                rate_limits.WRONG_PASSWORDS_ANYWHERE.on_failure(lock),
            ):
                if player := super().authenticate(request, tried, password, **more):
                    return player
                raise _WrongCredentials
        return None


class SessionStore(db.SessionStore):
    @outside_snapshot()
    def delete(self, session_key: str | None = None) -> None:
        """Any page ends a login that it finds to be from before a change of password."""
        super().delete(session_key)


class ScryptPasswordHasher(hashers.ScryptPasswordHasher):
    """Each hash takes 16 MB, so a room that logs in at once must take turns."""

    _turns = threading.Semaphore(2)

    def encode(self, *arguments: Any, **options: Any) -> str:
        with self._turns:
            return super().encode(*arguments, **options)
