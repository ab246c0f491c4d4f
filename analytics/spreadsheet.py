"""A figure as CSV."""

import csv
import io

from analytics.figures import Figure


def as_csv(figure: Figure) -> str:
    """The same keys as the JSON. No cell holds text that a user wrote."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*figure.columns, "interval_low", "interval_high"])
    for row in figure.rows:
        writer.writerow([*(row[key] for key in figure.columns), *(row["interval"] or ("", ""))])
    return text.getvalue()
