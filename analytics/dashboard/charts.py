"""The leaders' points, through a tournament."""

from analytics.charts.layout import Chart, chart_of
from analytics.charts.lines import Line, counting_axis, named_lines
from games.tournaments.selectors.overviews import Overview

CHARTED_PLAYERS = 8


def race_chart(overview: Overview) -> Chart:
    leaders = overview.lines[:CHARTED_PLAYERS]
    races = [Line(str(line.player), overview.race(line), line.player) for line in leaders]
    steps = "Matches played" if overview.tournament.is_league else "Round"
    return chart_of(
        named_lines(races, (), ".4~g"),
        showlegend=True,
        hovermode="x",
        xaxis=counting_axis(steps, max(len(each.values) for each in races)),
        yaxis={"title": {"text": "Points"}},
    )
