"""What every chart shares."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

Chart = dict[str, Any]


def chart_of(traces: Sequence[Any], **layout: Any) -> Chart:
    figure = go.Figure(traces)
    figure.update_layout(
        template="none",
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        # A chart that zooms or pans would trap a thumb that is scrolling the page.
        dragmode=False,
        xaxis={"fixedrange": True, "automargin": True, "showgrid": False},
        yaxis={"fixedrange": True, "automargin": True, "zeroline": False},
    )
    figure.update_layout(**layout)
    chart: Chart = figure.to_dict()
    return chart
