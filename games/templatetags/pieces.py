"""The cards and dice that boards are drawn from."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

SUITS = {"clubs": "♣", "hearts": "♥", "spades": "♠", "diamonds": "♦"}


# A table draws the same few cards again in each of its frames.
@register.simple_tag
@lru_cache(maxsize=512)
def card(face: object, suit: str = "", came_from: str = "") -> SafeString:
    """Draws a card, or with no face its back. playback.js flies it in from a ``data-spot``."""
    moved = format_html(' data-from="{}"', came_from) if came_from else ""
    if not face:
        return format_html('<span class="card back"{}></span>', moved)
    if face == "JOKER":
        return format_html(
            '<span class="card joker" role="img" aria-label="Joker"{}>★</span>', moved
        )
    if not suit:
        return format_html('<span class="card number"{}>{}</span>', moved, face)
    return format_html(
        '<span class="card {1}" role="img" aria-label="{0} of {1}"{3}>{0}<i>{2}</i></span>',
        face,
        suit,
        SUITS[suit],
        moved,
    )


@register.simple_tag
def die(face: int) -> SafeString:
    return format_html('<span class="die d{0}" role="img" aria-label="{0}"></span>', face)
