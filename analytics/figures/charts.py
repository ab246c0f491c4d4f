"""A figure as a chart. Colour is the distance from its baseline, on one scale for every chart."""

from typing import Any

from analytics.charts.layout import Chart, Trace, chart_of, scatter, with_point_links
from analytics.shared.figure import Figure
from games.rules.words import counted

JOKER_SIGN = "★"
SHORT_LABELS = {"JOKER": JOKER_SIGN, "low Ace": "A↓", "high Ace": "A↑"}
# In standard deviations. What does not stand out is drawn at 0, and all else is beyond the first.
NEAR, FAR = 2, 8
# Blue and orange stay apart for the colour-blind.
BELOW, ABOVE = "46, 122, 214", "226, 98, 20"
BLANK = "rgba(128, 128, 128, 0.12)"
STRONG, NEUTRAL = "26, 143, 92", "134, 140, 136"
# In a heat map with no baseline.
DARKEST_SHARE = 0.3
RATE_AXIS = {"tickformat": ".1~%", "rangemode": "tozero"}


def figure_chart(figure: Figure) -> Chart:
    return _heat_map(figure, figure.across) if figure.across else _dots(figure)


def _colours(neutral: str) -> list[tuple[float, str]]:
    near = NEAR / FAR / 2
    return [
        (0, f"rgba({BELOW}, 1)"),
        (0.5 - near, f"rgba({BELOW}, 0.5)"),
        (0.5, neutral),
        (0.5 + near, f"rgba({ABOVE}, 0.5)"),
        (1, f"rgba({ABOVE}, 1)"),
    ]


def _distances(figure: Figure) -> list[float]:
    return [round(gap.z, 1) if gap else 0 for gap in figure.standouts]


def _label(value: object) -> str:
    """A full name would not fit among fourteen labels on a phone."""
    return SHORT_LABELS.get(str(value), str(value))


def _link(figure: Figure, n: int) -> tuple[str, str] | None:
    if not (links := figure.links and figure.links[n]):
        return None
    column, row = next(iter(links)), figure.rows[n]
    return links[column], f"{figure.row_in_words(row)} · See {counted(row[column], 'case')}"


def _category_axis(figure: Figure, column: str) -> dict[str, Any]:
    has_joker = any(_label(row[column]) == JOKER_SIGN for row in figure.rows)
    title = figure.columns[column] + f" ({JOKER_SIGN} is the Joker)" * has_joker
    return {"type": "category", "title": {"text": title}, "dtick": 1, "tickangle": 0}


def _dots(figure: Figure) -> Chart:
    known = [n for n, row in enumerate(figure.rows) if row[figure.value] is not None]
    rows, distances = [figure.rows[n] for n in known], _distances(figure)
    labels = [_label(row[figure.label]) for row in rows]
    values = [row[figure.value] for row in rows]
    intervals = [row["interval"] or [row[figure.value]] * 2 for row in rows]
    number = ".1%" if figure.is_rate else ".1f"
    span = f"<br>%{{customdata[0]:{number}}} to %{{customdata[1]:{number}}}"
    dots = scatter(
        showlegend=False,
        x=labels,
        y=values,
        mode="markers",
        marker={
            "size": 11,
            "color": [distances[n] for n in known],
            "colorscale": _colours(f"rgba({STRONG if figure.lesson else NEUTRAL}, 1)"),
            "cmin": -FAR,
            "cmax": FAR,
        },
        cliponaxis=False,
        error_y={
            "array": [high - value for value, (_, high) in zip(values, intervals, strict=True)],
            "arrayminus": [value - low for value, (low, _) in zip(values, intervals, strict=True)],
            "color": "gray",
            "thickness": 1,
            "width": 0,
        },
        customdata=intervals,
        hovertemplate=f"%{{x}}: %{{y:{number}}}{span * figure.has_intervals}<extra></extra>",
    )
    dots = with_point_links(dots, [_link(figure, n) for n in known])
    baseline = scatter(
        name=figure.baseline,
        x=labels,
        y=[figure.expected[n] for n in known],
        mode="markers",
        marker={"symbol": "line-ew-open", "size": 16, "line": {"width": 2}},
        hovertemplate=f"%{{fullData.name}}: %{{y:{number}}}<extra></extra>",
    )
    return chart_of(
        [baseline, dots] if figure.baseline else [dots],
        showlegend=bool(figure.baseline),
        xaxis={**_category_axis(figure, figure.label), "range": [-0.5, len(known) - 0.5]},
        yaxis={
            "title": {"text": figure.columns[figure.value]},
            **(RATE_AXIS if figure.is_rate else {}),
        },
    )


def _heat_map(figure: Figure, across: str) -> Chart:
    rows = figure.rows
    shading = _by_distance(figure) if figure.baseline else _by_share(figure)
    shading["colorbar"] |= {"orientation": "h", "thickness": 8, "outlinewidth": 0, "len": 0.85}
    cells = {
        "type": "heatmap",
        "x": [_label(row[figure.label]) for row in rows],
        "y": [_label(row[across]) for row in rows],
        **shading,
        "text": [f"{row[figure.value] or 0:.1%}" for row in rows],
        "xgap": 1,
        "ygap": 1,
        "hovertemplate": "%{x} for %{y}: %{text}<extra></extra>",
    }
    return chart_of(
        [with_point_links(cells, [_link(figure, n) for n in range(len(rows))])],
        xaxis=_category_axis(figure, figure.label),
        yaxis={**_category_axis(figure, across), "showgrid": False},
    )


def _by_distance(figure: Figure) -> Trace:
    return {
        "z": _distances(figure),
        "zmin": -FAR,
        "zmax": FAR,
        "colorscale": _colours(BLANK),
        "colorbar": {
            "tickvals": [1 - FAR, 0, FAR - 1],
            "ticktext": ["Rarer", "No clear difference", "Commoner"],
        },
    }


def _by_share(figure: Figure) -> Trace:
    return {
        "z": [round(row[figure.value] or 0, 3) for row in figure.rows],
        "zmin": 0,
        "zmax": DARKEST_SHARE,
        "colorscale": [(0, BLANK), (1, f"rgba({STRONG}, 1)")],
        "colorbar": {"tickformat": ".0%"},
    }
