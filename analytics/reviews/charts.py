"""Each seat's chance to win, through a match."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from analytics.charts.layout import Chart, chart_of, scatter
from analytics.charts.lines import Line, counting_axis, named_lines
from games.models import Seat


def chances_chart(
    review: Mapping[str, Any], seats: Sequence[Seat], stops: Sequence[int], featured: Iterable[int]
) -> Chart:
    """Charts the chances after each step, whose last events are ``stops``.

    The first deal is step 0, so that a step has its turn's number. review.js moves the first shape.
    """
    chances = [review["events"][n]["win_chance"] for n in stops]
    lines = [Line(str(s), [round(each[s.number], 4) for each in chances], s.player) for s in seats]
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
    by_peak = sorted(range(len(lines)), key=lambda seat: -max(lines[seat].values))
    return chart_of(
        [*named_lines(lines, [*featured, *by_peak], ".0%"), marks],
        showlegend=True,
        hovermode="x",
        shapes=[{**cursor, "line": {"width": 2, "color": "gray"}}],
        xaxis={**counting_axis("Step", len(chances)), "range": [-0.5, len(chances) - 0.5]},
        yaxis={"tickformat": ".0%", "range": [-0.02, 1.02]},
    )
