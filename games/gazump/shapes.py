"""The JSON that Gazump sends and takes."""

from typing import Literal, TypedDict

from games.rules.protocol import Shapes

Stage = Literal["deal", "roll", "roller_plays", "other_plays", "hit", "over"]


class View(TypedDict):
    """`hand` is null for an onlooker. `dice` is the latest roll, and `tables` the played cards."""

    seat: int | None
    hand: list[int] | None
    hand_sizes: list[int]
    tables: list[list[int]]
    roller: int
    dice: list[int] | None
    stage: Stage


class RollMove(TypedDict):
    type: Literal["roll"]


class PlayMove(TypedDict):
    """The pair, in either order, or the total."""

    type: Literal["play"]
    cards: list[int]


class PassMove(TypedDict):
    type: Literal["pass"]


class HitMove(TypedDict):
    """`card` is the card on the table that was hit."""

    type: Literal["pick_up", "gazump"]
    card: int


class DealEvent(TypedDict):
    """A hand that the reader may not see is null."""

    type: Literal["deal"]
    hands: list[list[int] | None]


class RollEvent(RollMove):
    seat: int
    dice: list[int]


class PlayEvent(PlayMove):
    seat: int


class PassEvent(PassMove):
    seat: int


class HitEvent(HitMove):
    seat: int


SHAPES = Shapes(
    view=View,
    moves=(RollMove, PlayMove, PassMove, HitMove),
    events=(DealEvent, RollEvent, PlayEvent, PassEvent, HitEvent),
)
