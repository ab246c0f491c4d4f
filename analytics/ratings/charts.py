"""A player's rating over time."""

from collections.abc import Sequence

from analytics.charts.layout import Chart, chart_of, scatter
from analytics.charts.lines import counting_axis
from analytics.models import RatingPoint
from games.models import Club


def career_chart(points: Sequence[RatingPoint], club: Club) -> Chart:
    """By matches, not by time, in which one evening or one import would be a single spot."""
    played = [point.played for point in points]
    lows, highs = ([point.interval[end] for point in points] for end in (0, 1))
    band = scatter(
        name="95% interval",
        x=played + played[::-1],
        y=lows + highs[::-1],
        mode="none",
        fill="toself",
        fillcolor="rgba(128, 128, 128, 0.2)",
        hoverinfo="skip",
    )
    line = scatter(
        name="Rating",
        x=[played[0] - 1, *played],
        y=[round(points[0].mu_before, 1), *(point.rating for point in points)],
        text=["Before", *(f"{club.day_of(point.at):%-d %b %Y}" for point in points)],
        mode="lines" if len(points) > 20 else "lines+markers",
        hovertemplate="%{y:.0f}<br>%{text}<extra></extra>",
    )
    return chart_of(
        [line, band] if len(points) > 1 else [line],
        showlegend=len(points) > 1,
        xaxis=counting_axis("Matches played", len(points)),
    )
