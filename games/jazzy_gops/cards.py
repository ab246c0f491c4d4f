"""The cards of Jazzy Gops: how they rank as bids, and what they are worth as prizes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.errors import Malformed
from games.rules.words import listed

SUIT = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "JOKER"
PRIZES = (*SUIT, JOKER)
ORDER = {card: place for place, card in enumerate(PRIZES, start=1)}
NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", JOKER: "Joker"}
FIXED_POINTS = {"A": 1, **{str(number): number for number in range(2, 11)}, "Q": 0}

# A bid is held as its rank, from 1 to 14, which tells both the card and an Ace's call.
LOW_ACE, HIGH_ACE = 1, 14
CARD_OF_RANK = {**dict(enumerate(SUIT, start=1)), HIGH_ACE: "A"}


def parse_bid(raw: Mapping[str, Any]) -> dict[str, str]:
    card, call = raw.get("card"), raw.get("ace")
    if card not in SUIT:
        raise Malformed('The card must be a string: "A", "2" to "10", "J", "Q" or "K".')
    if call is None:
        return {"card": card}
    if call not in ("high", "low"):
        raise Malformed('The call of an Ace must be "high" or "low".')
    return {"card": card, "ace": call}


def rank_of(bid: Mapping[str, Any]) -> int:
    return HIGH_ACE if bid.get("ace") == "high" else ORDER[bid["card"]]


def bid_of(rank: int) -> Any:
    if rank in (LOW_ACE, HIGH_ACE):
        return {"card": "A", "ace": "high" if rank == HIGH_ACE else "low"}
    return {"card": CARD_OF_RANK[rank]}


def ranks_in(hand: Iterable[str]) -> list[int]:
    """Every bid that a hand can make."""
    ranks = [ORDER[card] for card in hand]
    return [HIGH_ACE, *ranks] if LOW_ACE in ranks else ranks


def name_of(card: str) -> str:
    return NAMES.get(card, card)


def name_of_bid(bid: Mapping[str, Any]) -> str:
    return f"{bid['ace']} Ace" if "ace" in bid else name_of(bid["card"])


def name_of_prize(prize: Sequence[str]) -> str:
    return listed(f"the {name_of(card)}" for card in prize)


def taker_of(ranks: Sequence[int]) -> int | None:
    """The seat whose bid takes the prize, or None when all three tie."""
    first, second, third = ranks
    if first == second:
        return None if second == third else 2
    if first == third:
        return 1
    if second == third:
        return 0
    return ranks.index(max(ranks))


def worth(pile: Sequence[str], joker_copies: str | None) -> list[int]:
    """What each card of a pile counts. A Joker that copies nothing counts 0 and is not fixed."""
    faces = [joker_copies or JOKER if card == JOKER else card for card in pile]
    fixed = [FIXED_POINTS[face] for face in faces if face in FIXED_POINTS] or [0]
    varying = {"J": min(fixed), "K": max(fixed), JOKER: 0}
    return [varying[face] if face in varying else FIXED_POINTS[face] for face in faces]


def standings(points: Sequence[int]) -> list[str]:
    """A word for each pile: most, middle, fewest or level."""
    names = dict(zip(sorted(points), ("fewest", "middle", "most"), strict=True))
    return ["level" if points.count(own) > 1 else names[own] for own in points]


def scored(points: Sequence[int], tie_points: str) -> list[int]:
    """What each seat adds to its score, given the points of the three piles."""
    fewest, middle, most = sorted(points)
    two_tie = middle in (fewest, most)
    odd_seat_adds_tied = two_tie and tie_points == "tied"
    return [0 if own == middle else middle if odd_seat_adds_tied else own for own in points]
