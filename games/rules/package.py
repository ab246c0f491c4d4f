"""The one object by which a game's folder names its parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.presenter import Presenter
from games.rules.protocol import Game, Options, Strategy


@dataclass(frozen=True, kw_only=True)
class Duplicate:
    """How a game is played as a daily deal, which many play apart and then compare."""

    options: Options
    position: Callable[[Any], object]
    """Of a state, as JSON. Where it is the same, so is what chance and the bots do next."""
    subject: Callable[[Any], str]
    """What the choice in a state is about, in words that are the same however it was reached."""


@dataclass(frozen=True, kw_only=True)
class GamePackage:
    """No part has a default, so one that is forgotten is an error at start-up."""

    versions: Sequence[Game[Any]]
    """Each version of its rules that a stored match may name, oldest first."""
    presenter: type[Presenter]
    medium_bot: Strategy
    strong_bot: Strategy
    demo_players: Sequence[Strategy]
    """The demo club's people take these in turn. They play many matches, so they must be quick."""
    duplicate: Duplicate | None
    """The first game that has one is the daily deal's."""

    @property
    def key(self) -> str:
        """Also the name of its folders."""
        return self.versions[-1].key
