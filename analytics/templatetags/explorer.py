"""The explorer's numbers, and their links to cases."""

from collections.abc import Sequence

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html
from django.utils.http import urlencode

from analytics.explorer import selectors
from analytics.shared.explorer import Filters
from analytics.shared.percentages import percent

register = template.Library()

NOTHING = "\N{EN DASH}"


@register.filter
def changed(query: Filters, filters: Filters | None) -> str:
    return "?" + urlencode(selectors.merged(query, filters or {}))


@register.simple_tag(takes_context=True)
def cases_url(context: template.Context, *queries: Filters, **more: str) -> str:
    return selectors.cases_url(context["club"], *queries, more)


@register.filter
def short_percent(share: float) -> str:
    return percent(share).replace("under ", "<").replace("over ", ">")


@register.filter
def span(interval: Sequence[float]) -> str:
    return f"{interval[0] * 100:.0f}\N{EN DASH}{interval[1]:.0%}"


@register.simple_tag
def count_link(count: int, url: str, text: str = "") -> str:
    text = text or intcomma(count)
    return format_html('<a href="{}">{}</a>', url, text) if count else text


@register.simple_tag
def rate(share: float | None, interval: Sequence[float] = (), url: str = "", cases: int = 0) -> str:
    if share is None:
        return NOTHING
    shown = count_link(cases, url, short_percent(share))
    return format_html("{}<small>{}</small>", shown, span(interval)[:-1] if interval else "")


@register.simple_tag
def gain(value: float | None, interval: Sequence[float] | None = None) -> str:
    """A share of a win, which may be a loss."""
    if value is None:
        return NOTHING
    signed = f"{value:+.1%}" if round(value, 3) else "0.0%"
    margin = f"±{max(interval[1] - value, 0.001) * 100:.1f}" if interval else ""
    return format_html("{}<small>{}</small>", signed.replace("-", "\N{MINUS SIGN}"), margin)
