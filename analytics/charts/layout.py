"""What every chart shares.

A chart is Plotly's JSON, written plainly: its Python classes take 50 ms to check one, so only the
tests use them.
"""

from collections.abc import Sequence
from typing import Any

Chart = dict[str, Any]
Trace = dict[str, Any]

# A chart that zooms or pans would trap a thumb that is scrolling the page.
AXIS = {"fixedrange": True, "automargin": True}


def scatter(**attributes: Any) -> Trace:
    return {"type": "scatter", **attributes}


def with_point_links(trace: Trace, links: Sequence[tuple[str, str] | None]) -> Trace:
    """For each point, an address and its words, which a tap on the point offers."""
    return {**trace, "meta": {"links": list(links)}}


def chart_of(traces: Sequence[Trace], **layout: Any) -> Chart:
    shared = {
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        "dragmode": False,
        "xaxis": {**AXIS, "showgrid": False, **layout.get("xaxis", {})},
        "yaxis": {**AXIS, "zeroline": False, **layout.get("yaxis", {})},
    }
    return {"data": list(traces), "layout": layout | shared}
