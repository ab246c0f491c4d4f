"""Plotly figures. Colours that depend on light or dark are added in the browser, by charts.js."""

import html
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from itertools import groupby
from typing import Any

import plotly.graph_objects as go

from analytics.figures import Figure
from analytics.models import RatingPoint

Chart = dict[str, Any]
History = Sequence[tuple[datetime, float]]

# Colour alone does not tell lines apart for everyone.
DASHES = (
    "solid",
    "dash",
    "dot",
    "dashdot",
    "longdash",
    "longdashdot",
    "2px,6px",
    "12px,3px,2px,3px,2px,3px",
)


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


def _on_the_clock(moment: datetime, zone: tzinfo) -> str:
    """Plotly ignores an offset, and shows the time as it is written."""
    return f"{moment.astimezone(zone):%Y-%m-%dT%H:%M:%S}"


def rating_chart(histories: Sequence[tuple[str, History]], zone: tzinfo) -> Chart:
    traces = [
        go.Scatter(
            name=as_text(name),
            x=[_on_the_clock(at, zone) for at, _ in history],
            y=[rating for _, rating in history],
            mode="lines" if len(history) > 20 else "lines+markers",
            line={"width": 2, "dash": DASHES[index % len(DASHES)]},
            hovertemplate="%{fullData.name}: %{y:.0f}<br>%{x|%e %b %Y}<extra></extra>",
        )
        for index, (name, history) in enumerate(histories)
    ]
    return _chart(traces, showlegend=True, yaxis={"title": "Rating"})


def race_chart(races: Sequence[tuple[str, Sequence[float]]], steps: str) -> Chart:
    traces = [
        go.Scatter(
            name=as_text(name),
            y=points,
            mode="lines+markers",
            line={"width": 2, "dash": DASHES[index % len(DASHES)]},
            hovertemplate="%{fullData.name}: %{y:.4~g}<extra></extra>",
        )
        for index, (name, points) in enumerate(races)
    ]
    axis = {
        "title": steps,
        "zeroline": False,
        "dtick": 1 + max(len(points) for _, points in races) // 12,
    }
    return _chart(traces, showlegend=True, hovermode="x", xaxis=axis, yaxis={"title": "Points"})


def career_chart(points: Sequence[RatingPoint], zone: tzinfo) -> Chart:
    times = [_on_the_clock(point.at, zone) for point in points]
    lows, highs = ([point.interval[end] for point in points] for end in (0, 1))
    band = go.Scatter(
        name="95% interval",
        x=times + times[::-1],
        y=lows + highs[::-1],
        mode="none",
        fill="toself",
        fillcolor="rgba(128, 128, 128, 0.2)",
        hoverinfo="skip",
    )
    line = go.Scatter(
        name="Rating",
        x=times,
        y=[point.rating for point in points],
        mode="lines" if len(points) > 20 else "lines+markers",
        hovertemplate="%{y:.0f}<br>%{x|%e %b %Y}<extra></extra>",
    )
    return _chart([line, band], showlegend=True)


def chances_chart(review: Mapping[str, Any], names: Sequence[str], stops: Sequence[int]) -> Chart:
    """Charts the chances after each step, whose last events are ``stops``.

    The x axis counts from 1, as the page does. review.js moves the first shape.
    """
    chances = [review["events"][n]["win_chance"] for n in stops]
    lines = [
        go.Scatter(
            name=as_text(name),
            x0=1,
            y=[round(each[seat], 4) for each in chances],
            mode="lines",
            line={"width": 2, "dash": DASHES[seat % len(DASHES)]},
            hovertemplate="%{fullData.name}: %{y:.0%}<extra></extra>",
        )
        for seat, name in enumerate(names)
    ]
    points = [(bisect_left(stops, each["n"]), each["seat"]) for each in review["turning_points"]]
    marks = go.Scatter(
        name="Turning point",
        x=[step + 1 for step, _ in points],
        y=[chances[step][seat] for step, seat in points],
        mode="markers",
        marker={"size": 13, "symbol": "star", "color": "#f2c14e", "line": {"width": 1}},
        cliponaxis=False,
        hoverinfo="skip",
    )
    cursor = {"type": "line", "x0": 1, "x1": 1, "yref": "paper", "y0": 0, "y1": 1}
    return _chart(
        [*lines, marks],
        showlegend=True,
        hovermode="x",
        shapes=[{**cursor, "line": {"width": 2, "color": "gray"}}],
        xaxis={"title": "Step", "range": [0.5, len(chances) + 0.5]},
        yaxis={"tickformat": ".0%", "range": [-0.02, 1.02]},
    )


def figure_chart(figure: Figure) -> Chart:
    return _heat_map(figure, figure.across) if figure.across else _dots(figure)


def _label(value: object) -> str:
    """The Joker's full name would not fit among fourteen labels on a phone."""
    return "★" if value == "JOKER" else str(value)


def _category_axis(title: str) -> dict[str, Any]:
    return {"type": "category", "title": title, "dtick": 1, "tickangle": 0}


def _dots(figure: Figure) -> Chart:
    rows = [row for row in figure.rows if row[figure.value] is not None]
    labels = [_label(row[figure.label]) for row in rows]
    values = [row[figure.value] for row in rows]
    intervals = [row["interval"] or [row[figure.value]] * 2 for row in rows]
    number = ".1%" if figure.is_rate else ".1f"
    traces = [
        go.Scatter(
            name=f"{figure.columns[figure.value]}, with 95% interval",
            x=labels,
            y=values,
            mode="markers",
            marker={"size": 9},
            cliponaxis=False,
            error_y={
                "array": [high - value for value, (_, high) in zip(values, intervals, strict=True)],
                "arrayminus": [
                    value - low for value, (low, _) in zip(values, intervals, strict=True)
                ],
            },
            customdata=intervals,
            hovertemplate=f"%{{x}}: %{{y:{number}}}<br>%{{customdata[0]:{number}}} to "
            f"%{{customdata[1]:{number}}}<extra></extra>",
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
                hovertemplate=f"%{{fullData.name}}: %{{y:{number}}}<extra></extra>",
            )
        )
    return _chart(
        traces,
        showlegend=True,
        xaxis={**_category_axis(figure.columns[figure.label]), "range": [-0.5, len(rows) - 0.5]},
        yaxis={"tickformat": ".0%" if figure.is_rate else "", "rangemode": "tozero"},
    )


def _heat_map(figure: Figure, across: str) -> Chart:
    lines = [list(rows) for _, rows in groupby(figure.rows, lambda row: row[across])]
    cells = go.Heatmap(
        x=[_label(row[figure.label]) for row in lines[0]],
        y=[_label(line[0][across]) for line in lines],
        z=[[row[figure.value] for row in line] for line in lines],
        customdata=[[row["interval"] for row in line] for line in lines],
        # From zero, or the noise in an even spread would look like a pattern.
        zmin=0,
        zmax=max(row[figure.value] or 0 for row in figure.rows),
        xgap=1,
        ygap=1,
        # Its lightness rises steadily, so it can be read without telling colours apart.
        colorscale="Viridis",
        colorbar={"tickformat": ".0%", "thickness": 10},
        hovertemplate="%{x} for %{y}: %{z:.1%}<br>"
        "%{customdata[0]:.1%} to %{customdata[1]:.1%}<extra></extra>",
    )
    return _chart(
        [cells],
        xaxis=_category_axis(figure.columns[figure.label]),
        yaxis={**_category_axis(figure.columns[across]), "showgrid": False},
    )
