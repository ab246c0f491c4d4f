"""Chances, as the review writes them."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from analytics.reviews.views.verdicts import grade
from analytics.shared.percentages import both, percent
from games.matches.selectors.story import Moment, Story

register = template.Library()
register.filter(grade)
register.filter(percent)
register.filter("moment_of", Story.moment_of)


@register.simple_tag(takes_context=True)
def step_link(context: template.RequestContext, moment: Moment) -> SafeString:
    query = context.request.GET.copy()
    query["at"] = str(moment.n)
    query.pop("step", None)
    link = '<a href="?{}" data-at="{}">{}</a>'
    return format_html(link, query.urlencode(), moment.n, moment.title)


@register.filter
def played(decision: Mapping[str, Any]) -> Any:
    return next(option for option in decision["options"] if option["played"])


@register.filter
def fall(decision: Mapping[str, Any]) -> str:
    """What a choice did to its seat's chance."""
    chances = (option["win_chance"] for option in (decision["options"][0], played(decision)))
    return "from {} to {}".format(*both(*chances))


@register.filter
def rise(point: Mapping[str, Any], review: Mapping[str, Any]) -> str:
    """What a turning point did to its seat's chance."""
    after = review["events"][point["n"]]["win_chance"][point["seat"]]
    return f"from {percent(round(max(after - point['swing'], 0), 4))} to {percent(after)}"


@register.filter
def margin(error: float) -> str:
    return f"±{error:.1%}"
