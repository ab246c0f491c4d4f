"""Gazump: be the first to play out six cards, as the dice allow."""

from games.gazump import bots
from games.gazump.presenter import GazumpPresenter
from games.gazump.rules import Gazump
from games.rules.package import GamePackage

GAZUMP = GamePackage(
    versions=[Gazump()],
    presenter=GazumpPresenter,
    medium_bot=bots.always_play,
    strong_bot=bots.choose,
    demo_players=[bots.Hoarder(share) for share in (0.1, 0.9, 0.4, 0, 0.5, 0.2, 0, 1)],
    duplicate=None,
)
