"""Finding players."""

from django.contrib.auth.models import AnonymousUser

from games.models import Player, Token

Reader = Player | AnonymousUser
"""Whoever is asking."""


def token_for(secret: str) -> Token | None:
    tokens = Token.objects.select_related("player").filter(player__is_active=True)
    return next(iter(tokens.filter(digest=Token.digest_of(secret))), None)
