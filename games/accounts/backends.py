"""Checking a password. The API, the pages and the admin all come through here."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from games.errors import Code, Refusal
from games.lib import rate_limits
from games.models import Player
from games.names import name_key


class _NoMatch(Exception):
    pass


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Player | None:
        address, name = rate_limits.address_of(request) if request else "", name_key(username or "")
        rate_limits.LOGINS.count(address)
        # A new password starts the counts afresh, which is how a player who is locked out gets in.
        lock = (name, *Player.objects.accounts_named(name).values_list("password", flat=True))
        # The tight limit is on the pair, so that a stranger's guesses do not lock its owner out.
        with (
            suppress(_NoMatch),
            rate_limits.WRONG_PASSWORDS.on_failure((lock, address)),
            rate_limits.WRONG_PASSWORDS_ANYWHERE.on_failure(lock),
        ):
            if player := super().authenticate(request, username, password, **more):
                return player
            raise _NoMatch
        return None


def check_credentials(request: HttpRequest, username: str, password: str) -> Player:
    player = authenticate(request, username=username, password=password)
    if player is None:
        raise Refusal(Code.WRONG_CREDENTIALS, "The name or the password is wrong.")
    return player


def require_password(player: Player, password: str) -> None:
    with rate_limits.WRONG_PASSWORDS.on_failure(player.pk):
        if not player.check_password(password):
            raise Refusal(Code.WRONG_PASSWORD, "That is not your password.")
