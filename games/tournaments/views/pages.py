"""A tournament's page, its screen for the wall, and a club's list of tournaments."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.selectors import membership_of
from games.clubs.views import club_context
from games.tournaments.selectors.lookups import get_tournament, tournaments_of
from games.tournaments.selectors.overviews import overview_of, overviews
from games.tournaments.standings import points_by_place
from games.web.long_polling import LongPoll
from games.web.pagination import paginate

LISTED = 20


def _context(request: HttpRequest, public_id: str) -> dict[str, Any]:
    poll = LongPoll.for_now(("tournament", get_tournament(request.user, public_id).pk))
    # Read again, after its version.
    tournament = get_tournament(request.user, public_id)
    return {
        "tournament": tournament,
        "club": tournament.club,
        "overview": overview_of(tournament),
        "watch": poll.token,
    }


@never_cache
@require_safe
def tournament_page(request: HttpRequest, public_id: str) -> HttpResponse:
    context = _context(request, public_id)
    tournament = context["tournament"]
    context |= {
        "membership": membership_of(request.user, tournament.club),
        "part": context["overview"].part_of(request.user),
        "scale": points_by_place(tournament.points, tournament.table_size),
    }
    return render(request, "tournaments/tournament.html", context)


@never_cache
@require_safe
def wall_screen(request: HttpRequest, public_id: str) -> HttpResponse:
    return render(request, "tournaments/screen.html", _context(request, public_id))


@require_safe
def club_tournaments(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    page = paginate(request, tournaments_of(context["club"]), LISTED)
    context |= {"page": page, "tournaments": overviews(page.rows)}
    return render(request, "tournaments/club_tournaments.html", context)
