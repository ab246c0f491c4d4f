"""Jazzy Gops, by David Parlett: three players bid in secret for a stack of prizes."""

from games.jazzy_gops.bots import demo, medium, strong
from games.jazzy_gops.duplicate import DUPLICATE
from games.jazzy_gops.presenter import JazzyGopsPresenter
from games.jazzy_gops.rules import JazzyGops
from games.rules.package import GamePackage

JAZZY_GOPS = GamePackage(
    versions=[JazzyGops()],
    presenter=JazzyGopsPresenter,
    medium_bot=medium.choose,
    strong_bot=strong.choose,
    demo_players=demo.BIDDERS,
    duplicate=DUPLICATE,
)
