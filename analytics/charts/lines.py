"""Charts of how players fared as things went on: a career, a tournament, a match."""

import html
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.text import Truncator

from analytics.charts.layout import Chart, chart_of, scatter
from analytics.models import RatingPoint
from games.models import Club

Line = tuple[str, Sequence[float]]

# Colour alone does not tell lines apart for everyone. More than these would be a tangle.
DASHES = ("solid", "dash", "dot")
GREY = "rgba(128, 128, 128, 0.45)"
MOST_TICKS = 8
LONGEST_NAME = 16


def _lines(lines: Sequence[Line], first: Iterable[int], number: str, **style: Any) -> list[Any]:
    """The legend names a few, starting with those numbered ``first``. The rest are grey."""
    order = list(dict.fromkeys([*first, *range(len(lines))]))
    traces = []
    for place, index in enumerate(order):
        # Plotly reads names as HTML.
        name = html.escape(Truncator(lines[index][0]).chars(LONGEST_NAME), quote=False)
        is_named = place < len(DASHES)
        trace = scatter(
            name=name if is_named or len(lines) == len(DASHES) + 1 else "The others",
            y=lines[index][1],
            line={"width": 2, "dash": DASHES[place]} if is_named else {"width": 1, "color": GREY},
            showlegend=place <= len(DASHES),
            hoverinfo="all" if is_named else "skip",
            hovertemplate=f"%{{fullData.name}}: %{{y:{number}}}<extra></extra>" * is_named,
            **style,
        )
        traces.append(trace)
    return traces


def _counting_axis(title: str, steps: int) -> dict[str, Any]:
    """Its ticks are whole numbers, however few the steps."""
    few = {"dtick": 1} if steps <= MOST_TICKS else {}
    return {"title": {"text": title}, "zeroline": False, **few}


def race_chart(leaders_first: Sequence[Line], steps: str) -> Chart:
    return chart_of(
        _lines(leaders_first, (), ".4~g", mode="lines+markers"),
        showlegend=True,
        hovermode="x",
        xaxis=_counting_axis(steps, max(len(points) for _, points in leaders_first)),
        yaxis={"title": {"text": "Points"}},
    )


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
        xaxis=_counting_axis("Matches played", len(points)),
    )


def chances_chart(
    review: Mapping[str, Any], names: Sequence[str], stops: Sequence[int], featured: Iterable[int]
) -> Chart:
    """Charts the chances after each step, whose last events are ``stops``.

    The first deal is step 0, so that a step has its turn's number. review.js moves the first shape.
    """
    chances = [review["events"][n]["win_chance"] for n in stops]
    lines = [(name, [round(each[seat], 4) for each in chances]) for seat, name in enumerate(names)]
    points = [(bisect_left(stops, each["n"]), each["seat"]) for each in review["turning_points"]]
    marks = scatter(
        x=[step for step, _ in points],
        y=[chances[step][seat] for step, seat in points],
        mode="markers",
        marker={"size": 13, "symbol": "star", "color": "#f2c14e", "line": {"width": 1}},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    cursor = {"type": "line", "x0": 0, "x1": 0, "yref": "paper", "y0": 0, "y1": 1}
    by_peak = sorted(range(len(lines)), key=lambda seat: -max(lines[seat][1]))
    return chart_of(
        [*_lines(lines, [*featured, *by_peak], ".0%", mode="lines"), marks],
        showlegend=True,
        hovermode="x",
        shapes=[{**cursor, "line": {"width": 2, "color": "gray"}}],
        xaxis={**_counting_axis("Step", len(chances)), "range": [-0.5, len(chances) - 0.5]},
        yaxis={"tickformat": ".0%", "range": [-0.02, 1.02]},
    )
