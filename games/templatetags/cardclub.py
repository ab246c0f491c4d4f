"""Small helpers for every page."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from games.matches.selectors.words import duration, labels_of, lobby_in_words
from games.models import Match, Player, Seat, Status
from games.names import display_name
from games.rules.position import PRESENT
from games.rules.protocol import Format, Game, Move
from games.rules.registry import all_games, get_package
from games.web import links

register = template.Library()
register.filter(display_name)
register.filter(duration)
register.filter(lobby_in_words)
register.filter("labels", labels_of)


@register.simple_tag(takes_context=True)
def shareable(context: template.RequestContext, path: str) -> str:
    return links.shareable_url(context.request, path)


@register.simple_tag(takes_context=True)
def kept_filters(context: template.RequestContext) -> str:
    """The game and the season that were chosen, as a query for the club's other tabs."""
    kept = {key: value for key in ("game", "season") if (value := context.request.GET.get(key))}
    return f"?{urlencode(kept)}" if kept else ""


@register.simple_tag
def games() -> list[Game[Any]]:
    return all_games()


@register.simple_tag
def server_time() -> str:
    return timezone.now().isoformat()


@register.simple_tag
def time_left(deadline: datetime) -> SafeString:
    """countdown.js keeps it counting down."""
    seconds = max(round((deadline - timezone.now()).total_seconds()), 0)
    left = counted(seconds, "second") if seconds < 120 else timeuntil(deadline)
    return format_html('<time data-left datetime="{}">{}</time>', deadline.isoformat(), left)


register.filter("real_time", Match.real_time)
register.filter("day_by", Match.day_by)


@register.simple_tag
def classes(*always: str, **when: object) -> str:
    """For a ``class`` attribute: each keyword is a class, if its value is true."""
    return " ".join([*always, *(name for name, applies in when.items() if applies)])


@register.filter
def equals(value: object, other: object) -> bool:
    return value == other


@register.filter
def counted(count: int, nouns: str) -> str:
    """As in "1,200 wins". An irregular plural follows a comma: "match,matches"."""
    one, _, many = nouns.partition(",")
    return f"{count:,} {one if count == 1 else many or one + 's'}"


@register.filter
def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


@register.filter
def comma(forloop: Mapping[str, Any]) -> str:
    return "" if forloop["last"] else ","


@register.filter
def part(game: Game[Any], name: str) -> str:
    """The template for one part of a game's pages."""
    return f"{game.key}/{name}.html"


@register.filter
def move_name(move: Move, match: Match) -> str:
    return get_package(match.game).presenter.name_move(move)


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, sort_keys=True)


@register.filter
def get(mapping: Mapping[str, Any] | None, key: str) -> Any:
    return (mapping or {}).get(key)


@register.filter
def order_label(value: object) -> str:
    return {True: "Yes", False: "No"}[value] if isinstance(value, bool) else str(value).capitalize()


@register.filter
def format_of(match: Match) -> Format | None:
    """The one of its game's formats that has just its options."""
    rules = match.rules
    fitting = (each for each in rules.formats if rules.parse_options(each.options) == match.options)
    return next(fitting, None)


@register.filter
def terms(match: Match) -> list[str]:
    """Words each of the match's options."""
    return [option.in_words(match.options[option.name]) for option in match.rules.options]


@register.filter
def has_running_clock(match: Match, reader: Player) -> bool:
    """For a match in a list of those that wait for the reader."""
    is_due = getattr(match, "urgency", None) and match.status == Status.ACTIVE
    return bool(is_due) and not (match.pauses_for_vacations and reader.is_on_vacation)


@register.filter
def nth(items: Sequence[Any], index: int) -> Any:
    return items[index]


@register.filter
def pick(items: Sequence[Any], indexes: Iterable[int]) -> list[Any]:
    return [items[index] for index in indexes]


@register.filter
def anyone_left(seats: Iterable[Seat]) -> bool:
    return any(seat.presence != PRESENT for seat in seats)


@register.filter
def have_scores(seats: Iterable[Seat]) -> bool:
    return any(seat.score is not None for seat in seats)


@register.filter
def by_rank(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: seat.rank or 0)


@register.filter
def line_up(match: Match) -> list[Seat]:
    """The seats that a list names. Once a match is off, those that nobody took mean nothing."""
    return by_rank(seat for seat in match.seat_list if seat.joined or not match.is_over)


@register.simple_tag
def is_invite_only() -> bool:
    return bool(settings.INVITE_ONLY)
