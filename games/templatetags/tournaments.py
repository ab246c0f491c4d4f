"""Helpers for the pages that show tournaments."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player
from games.tournaments.selectors.overviews import Overview
from games.tournaments.selectors.table_lists import ListedTable
from games.tournaments.standings import in_words

SHARED = ("tournament", "club", "overview", "round", "sitting_out", "mean", "chart", "is_organiser")

register = template.Library()
register.filter(Overview.part_of)
register.filter(Overview.sitters)
register.filter(Overview.is_short)
register.filter(Overview.takes_swaps)
register.filter("points", in_words)


@register.simple_tag(takes_context=True)
def shared(context: template.Context, name: str, tables: Sequence[ListedTable] = ()) -> SafeString:
    """Includes a part that is drawn once for all who share an overview, and knows of no reader."""
    drawn, key = context["overview"].drawn, (name, context["round"], *(t.public_id for t in tables))
    if key not in drawn:
        drawn[key] = render_to_string(name, {k: context[k] for k in SHARED} | {"tables": tables})
    return SafeString(drawn[key])


@register.filter
def ids_in(players: Iterable[int], overview: Overview) -> str:
    return " ".join(each.public_id for each in named_in(players, overview))


@register.filter
def named_in(players: Iterable[int], overview: Overview) -> list[Player]:
    return [overview.people[pk] for pk in players if pk in overview.people]


@register.filter
def tenths(value: Fraction) -> str:
    return f"{float(value):.1f}"
