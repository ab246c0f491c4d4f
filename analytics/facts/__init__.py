"""What is worth counting in each game. Plain Python: steps in, numbers out."""

from analytics.facts.gazump import GazumpFacts
from analytics.facts.jazzy_gops import JazzyGopsFacts
from analytics.facts.protocol import GameFacts

VERSION = 2
"""Raise it when a count or the rating method changes, and the sweep redoes every match."""

_BY_GAME: dict[str, GameFacts] = {"gazump": GazumpFacts(), "jazzy_gops": JazzyGopsFacts()}


def facts_for(game: str) -> GameFacts:
    return _BY_GAME.get(game) or GameFacts()
