"""How each game is shown: its scenes, its sentences, and what lies at each seat. Plain Python."""

from collections.abc import Sequence
from typing import Any

from games.boards.gazump import GazumpPresenter
from games.boards.jazzy_gops import JazzyGopsPresenter
from games.boards.presenter import Presenter
from games.rules.protocol import Game

_BY_GAME: dict[str, type[Presenter]] = {"gazump": GazumpPresenter, "jazzy_gops": JazzyGopsPresenter}


def presenter_for(game: Game[Any], names: Sequence[str], you: int | None) -> Presenter:
    return _BY_GAME.get(game.key, Presenter)(game, names, you)
