"""A tournament's page, its screen for the wall, and a club's list of tournaments."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.selectors import get_tournament, membership_of
from games.clubs.views import club_context
from games.models import TableState, Tournament
from games.tournaments.selectors.lookups import tournaments_of
from games.tournaments.selectors.overviews import Overview, overview_of, overviews, shared_overview
from games.tournaments.selectors.repairs import spare_table, wrong_final
from games.tournaments.selectors.settings import settings_in_words
from games.tournaments.standings import mean_points
from games.web.helpers import int_from_query
from games.web.long_polling import LongPoll
from games.web.pagination import paginate
from games.web.talk import talk_about

LISTED = 20
TABLES_A_PAGE = 30


def _context(
    request: HttpRequest, tournament: Tournament, *, is_shared: bool = False
) -> dict[str, Any]:
    """A page is read at one moment, so its token is of the very version that it shows."""
    poll = LongPoll.for_now(("tournament", tournament.pk))
    overview = shared_overview(tournament, poll) if is_shared else overview_of(tournament)
    return {
        "tournament": tournament,
        "club": tournament.club,
        "overview": overview,
        "wrong_final": wrong_final(overview),
        "mean": mean_points(tournament.scale, tournament.table_size),
        "watch": poll.token_for(request.user),
    }


def _round_context(overview: Overview, round: int | None) -> dict[str, Any]:
    return {"round": round, "sitting_out": overview.sitting_out(round)}


def _round_links(request: HttpRequest, latest: int) -> list[tuple[int, str]]:
    """The latest round's link names no round, so that its page moves on with the tournament."""
    earlier = [(round, f"?round={round}#tables") for round in range(1, latest)]
    return [*earlier, (latest, f"{request.path}#tables")]


def tournament_context(request: HttpRequest, public_id: str) -> dict[str, Any]:
    tournament = get_tournament(request.user, public_id)
    membership = membership_of(request.user, tournament.club)
    is_organiser = bool(membership and membership.is_organiser)
    context = _context(request, tournament, is_shared=not is_organiser)
    round = int_from_query(request, "round", tournament.round or 0) or None
    part = context["overview"].part_of(request.user)
    return (
        context
        | _round_context(context["overview"], round)
        | {
            "talk": talk_about(request, tournament),
            "page": paginate(request, context["overview"].tables_in(round), TABLES_A_PAGE),
            "rounds": _round_links(request, tournament.round or 0),
            "membership": membership,
            "is_organiser": is_organiser,
            "part": part,
            "settings": settings_in_words(tournament),
            "spare_table": is_organiser and spare_table(context["overview"]),
            "why_closed": tournament.why_closed(is_new=part is None),
        }
    )


@never_cache
@require_safe
def wall_screen(request: HttpRequest, public_id: str) -> HttpResponse:
    context = _context(request, get_tournament(request.user, public_id))
    overview, round = context["overview"], context["tournament"].round
    tables = overview.tables_in(round)
    context["tables"] = tables if round else [t for t in tables if t.status == TableState.PLAYING]
    return render(request, "tournaments/screen.html", context | _round_context(overview, round))


@require_safe
def club_tournaments(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    page = paginate(request, tournaments_of(context["club"]), LISTED)
    context |= {"page": page, "tournaments": overviews(page.rows)}
    return render(request, "tournaments/club_tournaments.html", context)
