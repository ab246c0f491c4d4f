"""A figure as a page shows it."""

from django import template
from django.utils.html import format_html

from analytics.figures.charts import figure_chart
from analytics.shared.figure import Figure
from analytics.templatetags.explorer import NOTHING

register = template.Library()
register.filter(figure_chart)


@register.filter
def claim_first(finding: str) -> str:
    """Sets the evidence, which follows a colon, apart from the claim."""
    claim, _, evidence = finding.rpartition(": ")
    return format_html("{}: <span>{}</span>", claim, evidence) if claim else finding


@register.filter
def number_of(value: float | None, figure: Figure) -> str:
    if value is None:
        return NOTHING
    return f"{value:.0%}" if figure.is_rate else f"{value:.1f}"


@register.filter
def interval_of(interval: list[float] | None, figure: Figure) -> str:
    if not interval or interval == [0, 1] or interval[0] == interval[1]:
        return ""
    return " to ".join(number_of(end, figure) for end in interval)


@register.filter
def table(figure: Figure) -> list[list[tuple[str, str | None]]]:
    """Each cell has its text, and the address of its cases."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.1%}" if figure.is_rate else f"{value:.1f}"
        return f"{value:,}" if isinstance(value, int) else str(value or "none")

    all_links = figure.links or [{}] * len(figure.rows)
    return [
        [
            *((cell(row[key]), links.get(key)) for key in figure.columns),
            *[(" to ".join(map(cell, row["interval"] or [None])), None)] * figure.has_intervals,
            *[(cell(expected), None)] * figure.needs_baseline_column,
        ]
        for row, expected, links in zip(figure.rows, figure.expected, all_links, strict=True)
    ]
