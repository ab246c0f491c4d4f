"""Helpers for the pages that show tournaments."""

from collections.abc import Iterable
from fractions import Fraction

from django import template

from games.models import Player
from games.tournaments.selectors.overviews import Overview
from games.tournaments.standings import in_words

register = template.Library()
register.filter(Overview.part_of)
register.filter(Overview.sitters)
register.filter(Overview.is_short)
register.filter(Overview.takes_swaps)
register.filter("points", in_words)


@register.filter
def named_in(players: Iterable[int], overview: Overview) -> list[Player]:
    return [overview.people[pk] for pk in players if pk in overview.people]


@register.filter
def tenths(value: Fraction) -> str:
    return f"{float(value):.1f}"
