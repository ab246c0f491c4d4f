"""A player's results, each of which leads to its matches."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from analytics.models import Standing
from analytics.ratings.selectors.movements import Movement
from analytics.templatetags.explorer import NOTHING, count_link
from games.clubs.selectors import GUEST_MARK
from games.models import Player, Season
from games.templatetags.components import rating_change

register = template.Library()


def _as_typed(value: object) -> str:
    """A guest may share a member's name."""
    return f"{value}{GUEST_MARK * (isinstance(value, Player) and value.is_guest)}"


def _search(context: template.Context, season: Season | None, **query: object) -> str:
    scope = context["scope"]
    query |= {"game": scope.game, "counted": "true", "season": season and season.public_id}
    given = {name: _as_typed(value) for name, value in query.items() if value}
    return reverse("club-matches", args=[scope.club.slug], query=given)


@register.simple_tag(takes_context=True)
def matches_link(context: template.Context, count: int, player: Player, **query: object) -> str:
    """A number of matches in the page's scope. The keywords are those of a search."""
    return count_link(count, _search(context, context["scope"].season, player=player, **query))


@register.simple_tag(takes_context=True)
def season_wins(context: template.Context, standing: Standing | None, player: Player) -> str:
    if not standing:
        return NOTHING
    url = _search(context, standing.ladder.season, player=player)
    shown = count_link(standing.played, url, f"{standing.win_rate:.0%}")
    return format_html("{}<small>{} of {}</small>", shown, standing.wins, standing.played)


@register.simple_tag
def movement(moved: Movement | None) -> str:
    if moved is None:
        return "new"
    way, arrow = ("gain", "▲") if moved.places > 0 else ("loss", "▼")
    said = f"{'up' if moved.places > 0 else 'down'} {abs(moved.places)}"
    markup = '<span class="{}" role="img" aria-label="{}">{}{}</span>'
    places = format_html(markup, way, said, arrow, abs(moved.places)) if moved.places else "="
    return format_html("{}<small>{}</small>", places, rating_change(moved.points))
