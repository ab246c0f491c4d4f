"""A figure as a page shows it."""

from django import template
from django.utils.html import format_html

from analytics.figures.charts import figure_chart
from analytics.shared.figure import Figure

register = template.Library()
register.filter(figure_chart)


@register.filter
def claim_first(finding: str) -> str:
    """Sets the evidence, which follows a colon, apart from the claim."""
    claim, _, evidence = finding.rpartition(": ")
    return format_html("{}: <span>{}</span>", claim, evidence) if claim else finding


@register.filter
def table(figure: Figure) -> list[list[str]]:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.1%}" if figure.is_rate else f"{value:.1f}"
        return f"{value:,}" if isinstance(value, int) else str(value or "none")

    return [
        [
            *(cell(row[key]) for key in figure.columns),
            " to ".join(map(cell, row["interval"] or [None])),
            *[cell(expected)] * figure.needs_baseline_column,
        ]
        for row, expected in zip(figure.rows, figure.expected, strict=True)
    ]
