"""Lets the pages of `games` show ratings and records, though it cannot import them."""

from typing import Any

from django import template

from analytics.selectors import highlights, leaderboards
from analytics.selectors.scopes import Scope, matches_counted
from games.models import Club, Match
from games.rules.registry import all_games

register = template.Library()
register.simple_tag(leaderboards.rating_changes_in)


@register.simple_tag
def rating_changes(match: Match) -> leaderboards.RatingChanges | None:
    """Empty if the match does not count, and None while the ratings are being worked out."""
    return leaderboards.rating_changes_in(match.club, [match]).get(match.pk, {})


@register.simple_tag
def highlights_of(club: Club) -> list[dict[str, Any]]:
    """For each game that the club has played, its favourite first."""
    counted = matches_counted(club)
    played = sorted((g for g in all_games() if counted.get(g.key)), key=lambda g: -counted[g.key])
    return [_highlights(Scope(club, game.key)) | {"game": game} for game in played]


def _highlights(scope: Scope) -> dict[str, Any]:
    return {
        "board": leaderboards.Leaderboard(scope),
        "in_form": highlights.in_form(scope),
        "records": highlights.club_records(scope),
    }
