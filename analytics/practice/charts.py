"""A player's accuracy over time."""

from collections.abc import Sequence

from django.urls import reverse

from analytics.charts.layout import Chart, chart_of, scatter, with_point_links
from analytics.charts.lines import dated_axis
from analytics.practice.selectors.progress import WINDOW, Point


def accuracy_chart(points: Sequence[Point]) -> Chart:
    """Each match is one step, or an evening of them would be a single spot."""
    played, days = list(range(len(points))), [f"{each.day:%-d %b %Y}" for each in points]
    trend = scatter(
        name=f"Last {WINDOW} matches",
        x=played,
        y=[each.trend for each in points],
        mode="lines",
        hoverinfo="skip",
    )
    matches = scatter(
        name="One match",
        x=played,
        y=[each.accuracy for each in points],
        text=[day + ", with bots" * each.has_bots for day, each in zip(days, points, strict=True)],
        mode="markers",
        cliponaxis=False,
        hovertemplate="%{y:.0f}<br>%{text}<extra></extra>",
    )
    links = [
        (reverse("review", args=[each.match.public_id]), f"Review the match of {day}")
        for day, each in zip(days, points, strict=True)
    ]
    return chart_of(
        [trend, with_point_links(matches, links)],
        showlegend=True,
        xaxis=dated_axis(days),
        yaxis={"range": [0, 103]},
    )
