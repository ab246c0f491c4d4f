"""A figure as CSV."""

from analytics.figures import Figure
from games.lib import spreadsheets


def as_csv(figure: Figure) -> str:
    """The same keys as the JSON."""
    rows = [
        [*(row[key] for key in figure.columns), *(row["interval"] or ("", ""))]
        for row in figure.rows
    ]
    return "".join(spreadsheets.as_csv([[*figure.columns, "interval_low", "interval_high"], *rows]))
