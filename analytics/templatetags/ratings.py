"""Lets the pages of `games` show ratings and records, though it cannot import them."""

from collections.abc import Iterable
from typing import Any

from django import template

from analytics.selectors import highlights, leaderboards
from analytics.selectors.scopes import Scope, matches_counted
from games.models import Club, Match
from games.rules.registry import all_games

register = template.Library()


@register.simple_tag
def rating_changes(match: Match) -> leaderboards.RatingChanges | None:
    return leaderboards.rating_changes(match.club, [match]).get(match.pk, {})


@register.simple_tag
def rating_changes_in(club: Club, matches: Iterable[Match]) -> dict[int, Any]:
    return leaderboards.rating_changes(club, matches)


@register.simple_tag
def highlights_of(club: Club) -> list[dict[str, Any]]:
    """For each game that the club has played, its favourite first."""
    counted = matches_counted(club)
    played = sorted((g for g in all_games() if counted.get(g.key)), key=lambda g: -counted[g.key])
    return [
        {
            "game": game,
            "board": leaderboards.leaderboard(scope := Scope(club, game.key)),
            "in_form": highlights.in_form(scope),
            "records": highlights.club_records(scope),
        }
        for game in played
    ]
