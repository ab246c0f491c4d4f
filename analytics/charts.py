"""Plotly figures. Colours that depend on light or dark are added in the browser, by charts.js."""

import html
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import plotly.graph_objects as go

from analytics.figures import Figure

Chart = dict[str, Any]
History = Sequence[tuple[datetime, float]]

# Colour alone does not tell lines apart for everyone.
DASHES = ("solid", "dash", "dot", "dashdot")


def as_text(text: str) -> str:
    """Plotly reads names as HTML."""
    return html.escape(text, quote=False)


def _chart(traces: Sequence[Any], **layout: Any) -> Chart:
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


def rating_chart(histories: Sequence[tuple[str, History]]) -> Chart:
    traces = [
        go.Scatter(
            name=as_text(name),
            x=[at.isoformat(timespec="seconds") for at, _ in history],
            y=[rating for _, rating in history],
            mode="lines" if len(history) > 20 else "lines+markers",
            line={"width": 2, "dash": DASHES[index % len(DASHES)]},
            hovertemplate="%{fullData.name}: %{y:.0f}<br>%{x|%e %b %Y}<extra></extra>",
        )
        for index, (name, history) in enumerate(histories)
    ]
    return _chart(traces, showlegend=True, yaxis={"title": "Rating"})


def figure_chart(figure: Figure) -> Chart:
    rows = [row for row in figure.rows if row[figure.sample]]
    labels = [str(row[figure.label]) for row in rows]
    values = [row[figure.value] for row in rows]
    traces = [
        go.Scatter(
            name=f"{figure.columns[figure.value]}, with 95% interval",
            x=labels,
            y=values,
            mode="markers",
            marker={"size": 10},
            error_y={
                "array": [row["interval"][1] - row[figure.value] for row in rows],
                "arrayminus": [row[figure.value] - row["interval"][0] for row in rows],
            },
            customdata=[[*row["interval"], row[figure.sample]] for row in rows],
            hovertemplate="%{x}: %{y:.1%}<br>%{customdata[0]:.1%} to %{customdata[1]:.1%}"
            "<br>of %{customdata[2]:,}<extra></extra>",
        )
    ]
    if figure.baseline:
        traces.append(
            go.Scatter(
                name=figure.columns[figure.baseline],
                x=labels,
                y=[row[figure.baseline] for row in rows],
                mode="lines",
                line={"dash": "dash", "width": 2},
                hovertemplate="%{fullData.name}: %{y:.1%}<extra></extra>",
            )
        )
    return _chart(
        traces,
        showlegend=True,
        xaxis={
            "type": "category",
            "title": figure.columns[figure.label],
            "dtick": 1,
            "tickangle": 0,
        },
        yaxis={"tickformat": ".0%", "rangemode": "tozero"},
    )
