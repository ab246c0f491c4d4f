"""Ratings from finishing places, on the familiar Elo scale. docs/ratings.md gives the reasons."""

from collections.abc import Sequence
from math import hypot, log, sqrt
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull

from games.lib.intervals import Z_95

ESTABLISHED_AFTER = 10
"""Until this many matches, a rating is provisional."""
START = 1500.0
# A lead of 400 points means odds of ten to one, as in Elo.
BETA = 400 / log(10) / sqrt(2)
# Skill may drift by this share of its spread with each match.
DRIFT = 0.02


class Rating(NamedTuple):
    mu: float
    sigma: float


def _full_step(*_: Any) -> float:
    """openskill damps how fast uncertainty shrinks. Undamped, sigma can be read as an error bar."""
    return 1.0


class Rater:
    """Rates one game, in which players' true ratings differ by about ``spread`` points."""

    def __init__(self, spread: float) -> None:
        self.newcomer = Rating(START, spread)
        self._model = BradleyTerryFull(
            mu=START, sigma=spread, beta=BETA, tau=spread * DRIFT, gamma=_full_step
        )

    def rate(self, before: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
        teams = [[self._model.rating(*rating)] for rating in before]
        rated = self._model.rate(teams, ranks=[float(rank) for rank in ranks])
        # The model scores every pair of players as if it were a separate duel. The pairs of one
        # match share their luck, which multiplies the variance by (n + 1) / 3, so scale that away.
        weight = 3 / (len(before) + 1)
        return [
            Rating(
                old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
            )
            for old, (new,) in zip(before, rated, strict=True)
        ]


def is_clearly_above(better: Rating, worse: Rating) -> bool:
    """Whether the gap is wider than its own 95% margin."""
    return better.mu - worse.mu > Z_95 * hypot(better.sigma, worse.sigma)


def has_clear_leader(best_first: Sequence[Rating], leader_played: int) -> bool:
    """Whether the first is established, and clearly above every other."""
    leader, *others = best_first
    is_established = leader_played >= ESTABLISHED_AFTER
    return is_established and all(is_clearly_above(leader, other) for other in others)
