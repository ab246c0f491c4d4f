"""Chances, as the review writes them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from games.matches.selectors.story import Moment, Story

register = template.Library()


@register.filter
def percent(chance: float, decimals: int = 0) -> str:
    """Never rounded to a certainty."""
    least = 0.01 / 10**decimals
    if 0 < min(chance, 1 - chance) < least:
        return f"under {least:.{decimals}%}" if chance < least else f"over {1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


@register.filter
def moment_of(story: Story, n: int) -> Moment:
    return story.moments[story.index_of(n)]


@register.filter
def any_with(rows: Iterable[Mapping[str, Any]], key: str) -> bool:
    return any(row[key] for row in rows)


@register.filter
def points(change: float) -> str:
    """A change in a chance, in percentage points."""
    return f"{100 * change:+.1f}" if abs(change) >= 0.0005 else "0"


@register.filter
def margin(error: float) -> str:
    return f"±{100 * error:.1f}"
