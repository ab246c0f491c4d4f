"""Lets a tournament's page show its race, though `games` cannot import the charts."""

from django import template

from analytics.charts import lines
from analytics.charts.layout import Chart
from games.tournaments.selectors.overviews import Overview

CHARTED_PLAYERS = 8

register = template.Library()


@register.simple_tag
def race_chart(overview: Overview) -> Chart:
    races = [
        (line.player.username, overview.race(line)) for line in overview.lines[:CHARTED_PLAYERS]
    ]
    return lines.race_chart(races, "Matches played" if overview.tournament.is_league else "Round")
