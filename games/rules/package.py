"""The one object by which a game's folder names its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.presenter import Presenter
from games.rules.protocol import Game, Strategy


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

    @property
    def key(self) -> str:
        """Also the name of its folders."""
        return self.versions[-1].key
