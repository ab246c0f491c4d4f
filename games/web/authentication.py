"""The API's authentication by token, and its rate limit."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.errors import Code, NotAuthenticated, Refusal
from games.lib import rate_limits
from games.models import Player, Token
from games.models.prepared import Prepared, Slot

View = TypeVar("View", bound=Callable[..., Any])


def for_visitors(view: View) -> View:
    """Marks a route that someone with no account may use. It must reach no other player."""
    vars(view)["is_for_visitors"] = True
    return view


def is_for_visitors(request: HttpRequest) -> bool:
    found = request.resolver_match
    return found is not None and hasattr(found.func, "is_for_visitors")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = find_token(secret.strip())
        if token is None:
            raise Refusal(
                Code.NOT_AUTHENTICATED, "This token is unknown or revoked: POST /tokens/ for one."
            )
        if token.read_only and not _reads_or_revokes_itself(request):
            raise Refusal(Code.READ_ONLY, "This token can only read.")
        if token.player.is_visitor and not is_for_visitors(request):
            raise Refusal(
                Code.SIGN_UP_FIRST, "A visitor can only play bots: POST /players/ to sign up."
            )
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _reads_or_revokes_itself(request: Request) -> bool:
    if request.method == "DELETE":
        return request.path == reverse("tokens")
    return request.method in SAFE_METHODS


def is_read_only(request: Request) -> bool:
    return isinstance(request.auth, Token) and request.auth.read_only


def full_access_player(request: Request) -> Player:
    """Returns the caller unless their token is read-only. Invites and webhooks let one write."""
    if is_read_only(request):
        raise Refusal(Code.READ_ONLY, "A read-only token is not shown invites or channels.")
    return authenticated_player(request)


def authenticated_player(request: Request) -> Player:
    if not isinstance(request.user, Player):
        raise NotAuthenticated
    return request.user


class RateLimitThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        rate_limits.count_request(request)
        return True


@Prepared
def _tokens_by_digest() -> QuerySet[Token]:
    return Token.objects.select_related("player").filter(
        player__is_active=True, digest=Slot("digest")
    )


def find_token(secret: str) -> Token | None:
    return next(iter(_tokens_by_digest(digest=Token.digest_of(secret))), None)


def find_visitor(secret: str) -> Player | None:
    token = find_token(secret) if secret else None
    return token.player if token and token.player.is_visitor else None
