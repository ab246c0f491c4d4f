"""Stick or Swap: end with the highest card."""

from games.rules.package import GamePackage
from games.rules.protocol import at_random
from games.stick_or_swap import bots
from games.stick_or_swap.presenter import StickOrSwapPresenter
from games.stick_or_swap.rules import StickOrSwap

STICK_OR_SWAP = GamePackage(
    versions=[StickOrSwap()],
    presenter=StickOrSwapPresenter,
    medium_bot=at_random,
    strong_bot=bots.swap_a_low_card,
    demo_players=[at_random, bots.swap_a_low_card],
    duplicate=None,
)
