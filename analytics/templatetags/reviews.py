"""Chances, as the review writes them."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from analytics.reviews.views.verdicts import grade
from games.matches.selectors.story import Moment, Story

register = template.Library()
register.filter(grade)


@register.simple_tag(takes_context=True)
def step_link(context: template.RequestContext, moment: Moment) -> SafeString:
    query = context.request.GET.copy()
    query["at"] = str(moment.n)
    query.pop("step", None)
    link = '<a href="?{}" data-at="{}">{}</a>'
    return format_html(link, query.urlencode(), moment.n, moment.title)


@register.filter
def percent(chance: float, decimals: int = 0) -> str:
    """Never rounded to a certainty."""
    least = 0.01 / 10**decimals
    if 0 < min(chance, 1 - chance) < least:
        return f"under {least:.{decimals}%}" if chance < least else f"over {1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


@register.filter
def whole_percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def moment_of(story: Story, n: int) -> Moment:
    return story.moments[story.index_of(n)]


@register.filter
def played(decision: Mapping[str, Any]) -> Any:
    return next(option for option in decision["options"] if option["played"])


@register.filter
def per_choice(story: Mapping[str, Any]) -> float:
    return float(story["loss"] / story["choices"])


@register.filter
def swing(change: float) -> str:
    """A change in a chance. It is not in points, which Jazzy Gops has of its own."""
    return f"{change:+.0%}".replace("-", "\N{MINUS SIGN}") if abs(change) >= 0.005 else "0%"


@register.filter
def rise(point: Mapping[str, Any], review: Mapping[str, Any]) -> str:
    """What a turning point did to its seat's chance."""
    after = review["events"][point["n"]]["win_chance"][point["seat"]]
    return f"from {percent(round(max(after - point['swing'], 0), 4))} to {percent(after)}"


@register.filter
def margin(error: float) -> str:
    return f"±{error:.1%}"
