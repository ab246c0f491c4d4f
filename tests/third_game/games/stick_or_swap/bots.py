from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.rules.protocol import Move

MIDDLE_CARD = 7


def swap_a_low_card(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    return {"type": "swap" if view["card"] < MIDDLE_CARD else "stick"}
