"""Each game's figures and coach."""

from analytics.gazump import GAZUMP
from analytics.jazzy_gops import JAZZY_GOPS
from analytics.shared.protocol import GameAnalytics

VERSION = 4
"""Raise it when a count or the rating method changes, and the sweep redoes every match."""

ANALYTICS = {each.key: each for each in (GAZUMP, JAZZY_GOPS)}


def analytics_of(game: str) -> GameAnalytics:
    return ANALYTICS[game]
