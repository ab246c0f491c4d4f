"""The pieces that recur on pages. Each is drawn from its named inputs alone.

One that sits in a line of text is written here, since a template would add white space around it.
A larger one has a template in ``templates/components/``.
"""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.matches.selectors.boards import BoardSeat
from games.models import Club, Match, Player, Seat
from games.rules.position import PRESENT
from games.rules.presenter import Sketch
from games.rules.registry import get_package
from games.web.pagination import Page
from games.web.talk import Talk

register = template.Library()


@register.simple_tag
def player(name: object, bot: str = "") -> SafeString:
    """The word "bot" in a bot's name is a badge, which no person's name can imitate."""
    if not bot:
        return format_html("<bdi>{}</bdi>", name)
    level, _, number = str(name).rpartition("bot")
    return format_html('<bdi>{}<span class="bot">bot</span>{}</bdi>', level, number)


@register.simple_tag
def avatar(who: Player | Seat | BoardSeat) -> SafeString:
    """Their colour and mark. It goes beside a name, so a screen reader has no need of it."""
    markup = '<span class="avatar" data-mark="{}"{}></span>'
    if isinstance(who, Player):
        return format_html(
            markup, who.look.mark, format_html(' style="--colour: {}"', who.look.hex)
        )
    return avatar(who.player) if who.player else format_html(markup, "bot" if who.bot else "", "")


@register.simple_tag
def person(who: Player | Seat | BoardSeat) -> SafeString:
    """A name that stands by itself, and not in a sentence."""
    return format_html("{}{}", avatar(who), player(who, getattr(who, "bot", "")))


@register.simple_tag
def player_link(who: Player, club: Club, query: str = "") -> SafeString:
    path = reverse("player", args=[club.slug, who.public_id])
    return format_html('<a href="{}{}">{}</a>', path, query, person(who))


@register.simple_tag
def players(names: Iterable[object], between: str = ", ", last: str = " and ") -> SafeString:
    """As in "Ada, Bo and Cy"."""
    drawn = [player(name) for name in names]
    after = [*[between] * (len(drawn) - 2), last, ""][-len(drawn) :]
    return format_html_join("", "{}{}", zip(drawn, after, strict=False))


@register.simple_tag
def tag(text: str, when: object = True) -> str:
    """A label after some words. It brings the space between them."""
    return format_html(' <span class="tag">{}</span>', text) if text and when else ""


def _presence(seat: Seat | BoardSeat) -> str:
    if seat.presence != PRESENT:
        return tag(seat.presence)
    return tag("on vacation", when=seat.is_on_vacation)


@register.simple_tag
def seat_name(seat: Seat | BoardSeat, note: str = "") -> SafeString:
    return format_html("{}{}{}", person(seat), tag(note), _presence(seat))


@register.simple_tag
def listed_seat(seat: Seat, change: Any) -> SafeString:
    """A seat in a list of matches, with how it fared."""
    name, declined = player(seat, seat.bot), seat.declined_by
    return format_html(
        "{}{}{}{}",
        format_html("<strong>{} won</strong>", name) if seat.rank == 1 else name,
        format_html("&nbsp;<small>{}</small>", rating_change(change.gain)) if change else "",
        tag("away at the end") if seat.rank and seat.presence == "away" else _presence(seat),
        format_html(" ({} declined)", player(declined)) if declined else "",
    )


@register.simple_tag
def rating_change(gain: int) -> SafeString:
    way = "loss" if gain < 0 else "gain" if gain else ""
    return format_html('<strong class="{}" title="Change in rating">{}</strong>', way, f"{gain:+d}")


@register.simple_tag
def badge(unread: int, mentions: int = 0) -> str:
    markup = '<span class="badge">{}{}<span class="unseen"> unread{}</span></span>'
    at, why = ("@", ", with a mention of you") if mentions else ("", "")
    return format_html(markup, at, unread, why) if unread else ""


@register.simple_tag
def option(value: object, label: object, chosen: object = None) -> SafeString:
    selected = " selected" * (value == chosen)
    return format_html('<option value="{}"{}>{}</option>', value, selected, label)


@register.simple_tag(takes_context=True)
def tab(
    context: template.RequestContext,
    label: str,
    route: str,
    *args: str,
    query: str = "",
    talk: Talk | None = None,
) -> SafeString:
    path = reverse(route, args=args)
    # A page with no tab of its own can name the one that it is under.
    kind = "page" if path == context.request.path else "true" * (route == context.get("under_tab"))
    current = format_html(' aria-current="{}"', kind) if kind else ""
    return format_html(
        '<a href="{}{}"{}>{}{}</a>',
        path,
        query,
        current,
        label,
        badge(talk.unread, talk.mentions) if talk else "",
    )


@register.simple_tag
def switch(label: object, href: str, current: bool) -> SafeString:
    """One of a row of links, of which one is chosen."""
    marked = SafeString(' aria-current="true"' * current)
    return format_html('<a class="button" href="{}"{}>{}</a>', href, marked, label)


@register.inclusion_tag("components/match_list.html", takes_context=True)
def match_list(
    context: template.Context, matches: Iterable[Match], changes: Mapping[int, Any] | None = None
) -> dict[str, Any]:
    reader = {name: context[name] for name in ("user", "calendar")}
    return {"matches": matches, "changes": changes, **reader}


@register.inclusion_tag("components/thumbnail.html")
def match_thumbnail(match: Match) -> dict[str, Any]:
    """The position as an onlooker sees it, or else just who sits there."""
    sketch = Sketch([])
    if position := match.position:
        sketch = get_package(match.game).presenter.sketch(match.rules.view(position.state, None))
    rows = zip_longest(match.seat_list, sketch.rows, fillvalue=(0, 0))
    return {"centre": sketch.centre, "rows": rows, "is_laid": position is not None}


@register.inclusion_tag("components/match_panel.html", takes_context=True)
def match_panel(
    context: template.Context,
    heading: str,
    matches: Iterable[Match],
    changes: Mapping[int, Any] | None = None,
    urgent: bool = False,
) -> dict[str, Any]:
    """A list of matches under a heading, or nothing if there are none."""
    return match_list(context, matches, changes) | {"heading": heading, "urgent": urgent}


@register.inclusion_tag("components/chart.html")
def chart(data: object, label: str, id: str = "", tall: object = False) -> dict[str, Any]:
    return {"data": data, "label": label, "id": id, "tall": tall}


@register.inclusion_tag("components/copyable.html")
def copyable(value: str, label: str, id: str, shares: bool = False) -> dict[str, Any]:
    lines = len(value.splitlines())
    return {"value": value, "label": label, "id": id, "shares": shares, "lines": lines}


@register.inclusion_tag("components/datalist.html")
def datalist(names: Iterable[object], id: str) -> dict[str, Any]:
    return {"names": names, "id": id}


@register.inclusion_tag("components/paging.html")
def paging(page: Page, back: str = "Later", onward: str = "Earlier") -> dict[str, Any]:
    return {"page": page, "back": back, "onward": onward}
