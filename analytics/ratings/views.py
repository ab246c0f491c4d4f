"""The leaderboard's page, and the ratings beside a result."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.ratings.charts import career_chart
from analytics.ratings.rater import ESTABLISHED_AFTER, START
from analytics.ratings.selectors import leaderboards
from analytics.ratings.selectors.changes import rating_changes, rating_history
from analytics.ratings.selectors.movements import movements
from analytics.ratings.selectors.titles import title_among, titles
from analytics.scopes.views import preview, scope_and_context
from games.models import Match
from games.web.pagination import paginate

PLAYERS_A_PAGE = 100


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    """Its chart follows the `player`, or else the reader, or else the leader."""
    scope, context = scope_and_context(request, slug)
    board = leaderboards.Leaderboard(scope)
    page = paginate(request, board.player_ids, PLAYERS_A_PAGE)
    wanted = [each.pk for each in (scope.player, request.user) if each and each.pk]
    # Their own line is on every page, so that nobody has to look for it.
    entries = board.entries([*page.rows, *wanted])
    players = {entry.standing.player_id: entry.standing.player for entry in entries}
    followed = next((players[pk] for pk in (*wanted, *page.rows) if pk in players), None)
    history = rating_history(scope, followed) if followed else []
    context |= {
        "board": board,
        "entries": entries,
        "page": page,
        "first_rating": START,
        "established_after": ESTABLISHED_AFTER,
        "titles": (all_titles := titles(scope)),
        "title": title_among(all_titles, scope.season),
        "movements": movements(scope, board),
        "preview": preview(
            scope, f"Leaderboard, {scope.season or 'all time'}", _top_in_words(board)
        ),
        "followed": followed,
        "chart": followed and history and career_chart(followed, history, scope.club),
    }
    return render(request, "ratings/leaderboard.html", context)


def _top_in_words(board: leaderboards.Leaderboard) -> str:
    top = board.entries(board.player_ids[: leaderboards.PODIUM])
    return ", ".join(f"{each.standing.player} {each.standing.mu:.0f}" for each in top)


def result_ratings(match: Match) -> dict[str, Any]:
    """What a match's table of results says of the ratings, on any page."""
    if (changes := rating_changes(match)) is None:
        return {"rating_note": "The new ratings are being worked out."}
    if changes:
        return {"changes": changes}
    return {"rating_note": f"No rating changes, since {_why_unrated(match)}."}


def _why_unrated(match: Match) -> str:
    if match.void_reason:
        return "it is voided"
    if not match.club_id:
        return "it is in no club"
    return "a bot played" if match.rated or match.daily_id else "it is unrated"
