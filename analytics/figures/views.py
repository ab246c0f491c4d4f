"""The page of how each card fares."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from analytics.figures.selectors.totals import figures
from analytics.ratings.selectors.leaderboards import most_active
from analytics.scopes.selectors import Scope
from analytics.scopes.views import scope_and_context

PLAYERS_OFFERED = 100


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    scope, context = scope_and_context(request, slug)
    regulars = most_active(Scope(scope.club, scope.game), PLAYERS_OFFERED)
    # A filter that is on must be on show, even for someone who has never played this game.
    people = filter(None, {scope.player, *regulars})
    found = [figure for figure in figures(scope) if figure.sample_size]
    context |= {
        "people": sorted(people, key=lambda player: player.name_key),
        "filters_in_words": _in_words(scope),
        "charted": [figure for figure in found if not figure.restates_rules],
        "uncharted": [figure for figure in found if figure.restates_rules],
    }
    return render(request, "figures/cards.html", context)


def _in_words(scope: Scope) -> str:
    return format_html(
        "{}{}{}",
        format_html("has <bdi>{}</bdi> in it", scope.player) if scope.player else "was played",
        f" at a table of {scope.table_size}" if scope.table_size else "",
        f" in {scope.season}" if scope.season else "",
    )
