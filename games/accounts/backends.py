"""Checking a password. The API, the pages and the admin all come through here."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from games.lib import rate_limits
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
        # A new password starts the counts afresh, which is how a player who is locked out gets in.
        lock = (name, *Player.objects.accounts_named(name).values_list("password", flat=True))
        # The tight limit is on the pair, so that a stranger's guesses do not lock its owner out.
        with (
            suppress(_WrongCredentials),
            rate_limits.WRONG_PASSWORDS.on_failure((lock, address)),
            rate_limits.WRONG_PASSWORDS_ANYWHERE.on_failure(lock),
        ):
            if player := super().authenticate(request, username, password, **more):
                return player
            raise _WrongCredentials
        return None
