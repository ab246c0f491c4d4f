"""The pieces that boards are drawn from."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Seat

register = template.Library()

SUITS = {"clubs": "♣", "hearts": "♥", "spades": "♠", "diamonds": "♦"}


@register.simple_tag
def card(face: object, suit: str = "") -> SafeString:
    if face == "JOKER":
        return format_html('<span class="card joker" role="img" aria-label="{}">★</span>', "Joker")
    if not suit:
        return format_html('<span class="card">{}</span>', face)
    return format_html(
        '<span class="card {1}" role="img" aria-label="{0} of {1}">{0}<i>{2}</i></span>',
        face,
        suit,
        SUITS[suit],
    )


@register.simple_tag
def die(face: int) -> SafeString:
    return format_html('<span class="die d{0}" role="img" aria-label="{0}"></span>', face)


@register.simple_tag
def site_url() -> str:
    return settings.SITE_URL


@register.filter
def nth(items: Sequence[Any], index: int) -> Any:
    return items[index]


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def by_rank(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: seat.rank or 0)
