"""Ratings over time."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.urls import reverse

from analytics.charts.layout import Chart, chart_of, scatter, with_point_links
from analytics.charts.lines import Line, counting_axis, dated_axis, in_look_of, named_lines
from analytics.models import RatingPoint
from games.models import Club, Player


def _day(point: RatingPoint, club: Club) -> str:
    return f"{club.day_of(point.at):%-d %b %Y}"


def _link(point: Any, club: Club) -> tuple[str, str] | None:
    if not point.match_public_id:
        return None
    return reverse("match", args=[point.match_public_id]), f"See the match of {_day(point, club)}"


def career_chart(player: Player, points: Sequence[RatingPoint], club: Club) -> Chart:
    """By matches, not by time, in which one evening or one import would be a single spot."""
    played = [point.played for point in points]
    lows, highs = ([point.interval[end] for point in points] for end in (0, 1))
    band = scatter(
        name="95% interval",
        x=played + played[::-1],
        y=lows + highs[::-1],
        mode="none",
        fill="toself",
        fillcolor="rgba(128, 128, 128, 0.2)",
        hoverinfo="skip",
    )
    line = scatter(
        name="Rating",
        x=[played[0] - 1, *played],
        y=[round(points[0].mu_before, 1), *(point.rating for point in points)],
        text=["Before", *(_day(point, club) for point in points)],
        hovertemplate="%{y:.0f}<br>%{text}<extra></extra>",
        **in_look_of(player),
    )
    line = with_point_links(line, [None, *(_link(point, club) for point in points)])
    return chart_of(
        [line, band] if len(points) > 1 else [line],
        showlegend=len(points) > 1,
        xaxis=counting_axis("Matches played", len(points)),
    )


def rivals_chart(histories: Mapping[Player, Sequence[RatingPoint]], club: Club) -> Chart:
    """Each step along it is a match that either of them played."""
    in_order = sorted((p for points in histories.values() for p in points), key=lambda p: p.pk)
    matches = list({point.match_id: point for point in in_order}.values())
    steps = {point.match_id: step for step, point in enumerate(matches)}
    ratings = [Line(str(who), [p.rating for p in own], who) for who, own in histories.items()]
    lines = [
        with_point_links(
            line | {"x": [steps[p.match_id] for p in own]}, [_link(p, club) for p in own]
        )
        for line, own in zip(named_lines(ratings, (), ".0f"), histories.values(), strict=True)
    ]
    return chart_of(lines, showlegend=True, xaxis=dated_axis([_day(p, club) for p in matches]))
