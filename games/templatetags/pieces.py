"""The cards and dice that boards are drawn from."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules.jazzy_gops import cards

register = template.Library()

SUITS = {"clubs": "♣", "hearts": "♥", "spades": "♠", "diamonds": "♦"}


@register.simple_tag
def card(face: object, suit: str = "") -> SafeString:
    if face == "JOKER":
        return format_html('<span class="card joker" role="img" aria-label="{}">★</span>', "Joker")
    if not suit:
        return format_html('<span class="card number">{}</span>', face)
    return format_html(
        '<span class="card {1}" role="img" aria-label="{0} of {1}">{0}<i>{2}</i></span>',
        face,
        suit,
        SUITS[suit],
    )


@register.simple_tag
def die(face: int) -> SafeString:
    return format_html('<span class="die d{0}" role="img" aria-label="{0}"></span>', face)


register.filter("card_name", cards.name_of)
register.filter("bid_name", cards.name_of_bid)


@register.simple_tag
def suit_of(seat: int) -> str:
    return list(SUITS)[seat]


@register.simple_tag
def every_bid(hand: Iterable[str]) -> list[dict[str, str]]:
    return [cards.bid_of(rank) for rank in sorted(cards.ranks_in(hand))]
