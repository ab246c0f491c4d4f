"""The two kinds of statement, which are never mixed: how a game goes, and how a club differs."""

from dataclasses import replace
from functools import partial

from analytics.shared.figure import STRONG_BASELINE, Figure
from analytics.shared.gaps import Gap
from analytics.shared.registry import analytics_of
from analytics.shared.strong_play import Baseline, Simulation
from analytics.shared.totals import Totals, ratio


def how_the_game_goes(game: str, simulation: Simulation) -> list[Figure]:
    analytics = analytics_of(game)
    lessons = analytics.strong_play.lessons if analytics.strong_play else {}
    figures = (each for each in analytics.figures(simulation.totals) if each.key in lessons)
    return [replace(_with_fair_share(each), lesson=lessons[each.key](each)) for each in figures]


def _with_fair_share(figure: Figure) -> Figure:
    """For the chart alone: nothing is tested."""
    if "expected" not in figure.columns:
        return figure
    gaps = [Gap(row[figure.value], row["expected"], 0) for row in figure.rows]
    return replace(figure, baseline=figure.columns["expected"], gaps=gaps)


def how_they_differ(game: str, totals: Totals, player: str | None = None) -> list[Figure]:
    """Of a club, or of one of its players."""
    analytics = analytics_of(game)
    figures = [replace(each, who=player or each.who) for each in analytics.figures(totals)]
    if not analytics.strong_play:
        return figures
    baseline = analytics.strong_play.baseline(totals)
    return [
        _against_strong_play(own, strong, baseline, is_one_player=bool(player))
        for own, strong in zip(figures, analytics.figures(baseline.totals), strict=True)
    ]


def _against_strong_play(
    own: Figure, strong: Figure, baseline: Baseline, is_one_player: bool
) -> Figure:
    if own.baseline or not own.if_high or not strong.sample_size:
        return own
    against = partial(own.against, strong, parts=baseline.parts, noise=baseline.noise)
    compared = against(STRONG_BASELINE)
    if not (is_one_player and own.rises_with_skill):
        return compared
    # Or a good player's wins would be put down to whichever card they had held most.
    cases = [(row["sample"], gap) for row, gap in zip(own.rows, compared.gaps, strict=True) if gap]
    skill = ratio(sum(s.total for s, _ in cases), sum(s.size * g.expected for s, g in cases)) or 0
    return against("Strong play, winning as often as they do", scale=skill)
