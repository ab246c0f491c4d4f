"""The events of Jazzy Gops in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.rules.jazzy_gops.cards import name_of_bid, name_of_prize, rank_of
from games.rules.jazzy_gops.shapes import Scoring, Trick
from games.rules.protocol import Event
from games.rules.words import a, listed


def sentences(shown: Event, names: Sequence[str]) -> Iterator[str]:
    if shown["type"] == "deal":
        yield "The prizes were shuffled for a new deal."
    elif "trick" in shown:
        yield from _trick(shown["trick"], names)
    else:
        yield f"{names[shown['seat']]} sealed {_bid(shown) if 'card' in shown else 'a bid'}."
    if "scoring" in shown:
        yield _scoring(shown["scoring"], names)
    if "next_prize" in shown:
        yield f"Up next: {name_of_prize(shown['next_prize'])}."


def _bid(bid: Mapping[str, Any]) -> str:
    return a(name_of_bid(bid))


def _trick(trick: Trick, names: Sequence[str]) -> Iterator[str]:
    bids, taker, prize = trick["bids"], trick["taker"], name_of_prize(trick["prize"])
    yield listed(f"{name} bid {_bid(bid)}" for name, bid in zip(names, bids, strict=True)) + "."
    if taker is not None:
        how = "with the highest card" if len(set(map(rank_of, bids))) == 3 else "as the odd one out"
        yield f"{names[taker]} took {prize} {how}."
    elif trick["discarded"]:
        yield f"All three tied with their last cards, so nobody took {prize}."
    else:
        yield f"All three tied, and bid again for {prize}."


def _scoring(scoring: Scoring, names: Sequence[str]) -> str:
    seats = zip(names, scoring["points"], scoring["added"], strict=True)
    told = "; ".join(f"{name} had {points} and scored {added}" for name, points, added in seats)
    return f"The deal is over: {told}."
