"""The JSON that Jazzy Gops sends and takes."""

from typing import Literal, NotRequired, TypedDict

from games.rules.protocol import Shapes

Card = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Bid(TypedDict):
    """An Ace, and no other card, has a call."""

    card: Card
    ace: NotRequired[Literal["high", "low"]]


class View(TypedDict):
    """`hand` and `bid` are the reader's own. `deal` counts from 0.

    `unspent` is what each seat held before this round of bids, which anyone can work out.
    `prize` is one card, or the Joker and its rider. `unseen` is in card order, not stack order.
    """

    seat: int | None
    hand: list[str] | None
    bid: Bid | None
    deal: int
    prize: list[str]
    unseen: list[str]
    unspent: list[list[str]]
    sealed: list[bool]
    set_aside: list[str]
    piles: list[list[str]]
    joker_copies: str | None
    points: list[int]
    scores: list[int]
    target: int
    joker: str
    tie_points: str


class BidMove(Bid):
    type: Literal["bid"]


class Trick(TypedDict):
    """With no `taker` all three tied: they bid again, unless the prize is `discarded`."""

    prize: list[str]
    bids: list[Bid]
    taker: int | None
    discarded: bool


class Scoring(TypedDict):
    points: list[int]
    added: list[int]
    scores: list[int]


class DealEvent(TypedDict):
    """`prizes`, the whole stack, is shown once the match is over."""

    type: Literal["deal"]
    prizes: NotRequired[list[str]]
    next_prize: list[str]


class BidEvent(TypedDict):
    """Another seat's `card` is sealed. The third bid tells the `trick`, and what follows it."""

    type: Literal["bid"]
    seat: int
    card: NotRequired[Card]
    ace: NotRequired[Literal["high", "low"]]
    trick: NotRequired[Trick]
    next_prize: NotRequired[list[str]]
    scoring: NotRequired[Scoring]


class Plan(TypedDict):
    """Bids by prize, for the one `deal` that it names. A prize with the Joker is `JOKER`."""

    plan: NotRequired[dict[str, Bid] | None]
    deal: NotRequired[int]


SHAPES = Shapes(view=View, moves=(BidMove,), events=(DealEvent, BidEvent), match_orders=Plan)
