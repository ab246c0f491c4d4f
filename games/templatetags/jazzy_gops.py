"""What only the board of Jazzy Gops needs."""

from collections.abc import Iterable

from django import template

from games.rules.jazzy_gops import cards
from games.templatetags.pieces import SUITS

register = template.Library()

register.filter("card_name", cards.name_of)
register.filter("bid_name", cards.name_of_bid)


@register.simple_tag
def suit_of(seat: int) -> str:
    return list(SUITS)[seat]


@register.simple_tag
def every_bid(hand: Iterable[str]) -> list[dict[str, str]]:
    return [cards.bid_of(rank) for rank in sorted(cards.ranks_in(hand))]
