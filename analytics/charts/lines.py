"""A line for each player, as things went on."""

import html
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.text import Truncator

from analytics.charts.layout import scatter
from games.models import Player

# Colour alone does not tell lines apart for everyone. More than these would be a tangle.
DASHES = ("solid", "dash", "dot")
GREY = "rgba(128, 128, 128, 0.45)"
UNNAMED = {"mode": "lines", "line": {"width": 1, "color": GREY}}
BOT_COLOUR = "#77827b"
MOST_MARKS = 10
MOST_TICKS = 8
DATES_ON_AN_AXIS = 3
LONGEST_NAME = 16


class Line(NamedTuple):
    name: str
    values: Sequence[float]
    player: Player | None
    """None for a bot."""


def in_look_of(player: Player | None, **line: Any) -> dict[str, Any]:
    """A trace's style: the player's colour, and their mark here and there along it."""
    colour, mark = (player.look.hex, player.look.mark) if player else (BOT_COLOUR, "square-open")
    marker = {"symbol": mark, "color": colour, "size": 9, "maxdisplayed": MOST_MARKS}
    return {
        "mode": "lines+markers",
        "line": {"width": 2, "color": colour, **line},
        "marker": marker,
    }


def named_lines(lines: Sequence[Line], first: Iterable[int], number: str) -> list[Any]:
    """The legend names a few, starting with those numbered ``first``. The rest are grey."""
    order = list(dict.fromkeys([*first, *range(len(lines))]))
    traces = []
    for place, index in enumerate(order):
        # Plotly reads names as HTML.
        name = html.escape(Truncator(lines[index].name).chars(LONGEST_NAME), quote=False)
        is_named = place < len(DASHES)
        trace = scatter(
            name=name if is_named or len(lines) == len(DASHES) + 1 else "The others",
            y=lines[index].values,
            showlegend=place <= len(DASHES),
            hoverinfo="all" if is_named else "skip",
            hovertemplate=f"%{{fullData.name}}: %{{y:{number}}}<extra></extra>" * is_named,
            **(in_look_of(lines[index].player, dash=DASHES[place]) if is_named else UNNAMED),
        )
        traces.append(trace)
    return traces


def dated_axis(days: Sequence[str]) -> dict[str, Any]:
    """For steps from 0, each of which has a day. A few of those are shown."""
    gap = len(days) / DATES_ON_AN_AXIS
    ticks = sorted({int((n + 0.5) * gap) for n in range(DATES_ON_AN_AXIS)})
    return {"tickvals": ticks, "ticktext": [days[n] for n in ticks], "zeroline": False}


def counting_axis(title: str, steps: int) -> dict[str, Any]:
    """Its ticks are whole numbers, however few the steps."""
    few = {"dtick": 1} if steps <= MOST_TICKS else {}
    return {"title": {"text": title}, "zeroline": False, **few}
