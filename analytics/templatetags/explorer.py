"""The explorer's numbers, and their links to cases."""

from collections.abc import Mapping, Sequence

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from analytics.shared.percentages import percent

register = template.Library()

NOTHING = "\N{EN DASH}"


@register.filter
def changed(query: Mapping[str, str], filters: Mapping[str, str] | None) -> str:
    """A query with these filters, where an empty one is left out."""
    merged = {**query, **(filters or {})}
    return "?" + urlencode({name: value for name, value in merged.items() if value})


@register.simple_tag(takes_context=True)
def cases_url(
    context: template.Context, query: Mapping[str, str], *filters: Mapping[str, str], **more: str
) -> str:
    path = reverse("explorer-cases", args=[context["club"].slug])
    return path + changed(query, {k: v for each in (*filters, more) for k, v in each.items()})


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
    shown = count_link(cases, url, percent(share).replace("under ", "<").replace("over ", ">"))
    return format_html("{}<small>{}</small>", shown, span(interval)[:-1] if interval else "")


@register.simple_tag
def gain(value: float | None, interval: Sequence[float] | None = None) -> str:
    """A share of a win, which may be a loss."""
    if value is None:
        return NOTHING
    signed = f"{value:+.1%}" if round(value, 3) else "0.0%"
    margin = f"±{(interval[1] - value) * 100:.1f}" if interval else ""
    return format_html("{}<small>{}</small>", signed.replace("-", "\N{MINUS SIGN}"), margin)
