"""The front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Player
from games.selectors import clubs, matches

LISTED = 12


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"public_clubs": clubs.public_clubs()[:LISTED]}
    if isinstance(player := request.user, Player):
        context |= {
            "own_clubs": clubs.clubs_of(player),
            "waiting": matches.matches_waiting_on(player)[:LISTED],
            "recent": matches.matches_of(player)[:LISTED],
        }
    return render(request, "games/home.html", context)
