"""Why one bid beats another, in a player's words: by who takes the prize, or by the card kept."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from analytics.review.chances import Array
from games.rules.jazzy_gops import cards
from games.rules.protocol import Move

View = Mapping[str, Any]

# Two bids differ in who takes the prize if the odds are this far apart.
CLEAR_GAP = 0.15
_HAVE = {
    "most": "have the most points",
    "middle": "are in the middle",
    "fewest": "have the fewest points",
    "level": "are level on points",
}
_WOULD = {
    "most": "give you the most points",
    "middle": "put you in the middle, which scores nothing",
    "fewest": "leave you with the fewest points",
    "level": "put you level with a rival, which scores nothing",
}


class Bid(NamedTuple):
    move: Move
    surely_wins: bool
    takers: Array
    """How likely each seat is to take the prize."""

    def __str__(self) -> str:
        return f"your {cards.name_of_bid(self.move)}"


def why(view: View, best: Bid, other: Bid) -> str:
    seat, gaps = view["seat"], best.takers - other.takers
    if abs(gaps[seat]) >= CLEAR_GAP:
        stake = _stake(view, is_wanted=gaps[seat] > 0)
        reason = f"{stake} {_odds('You take it', seat, best, other)}"
    elif gaps.max() >= CLEAR_GAP:
        rival = int(gaps.argmax())
        reason = (
            f"What counts is which rival takes {cards.name_of_prize(view['prize'])}, and it suits "
            f"you if that is {_rival(view, rival)}. {_odds('That happens', rival, best, other)}"
        )
    else:
        reason = _card_kept(view, best, other)
    if best.surely_wins and not other.surely_wins:
        return f"With {best} the match is yours, whatever the others bid. {reason}"
    return reason


def _stake(view: View, *, is_wanted: bool) -> str:
    seat, points, prize = view["seat"], list(view["points"]), cards.name_of_prize(view["prize"])
    now = cards.standings(points)[seat]
    pile = [*view["piles"][seat], *view["prize"]]
    gain = sum(cards.worth(pile, view["joker_copies"])) - points[seat]
    points[seat] += gain
    then = cards.standings(points)[seat]
    if cards.JOKER in view["prize"] and not view["joker_copies"]:
        would = "add whatever card comes next"
    elif then != now and is_wanted == (then in ("most", "fewest")):
        would = _WOULD[then]
    elif gain > 0:
        would = f"take you to {points[seat]}"
    else:
        would = f"bring you down to {points[seat]}" if gain else "add nothing to your pile yet"
    verdict = "You want it." if is_wanted else "You are better off without it."
    return f"You {_HAVE[now]}, and {prize} would {would}. {verdict}"


def _odds(what: str, taker: int, best: Bid, other: Bid) -> str:
    with_best, with_other = (_how_often(bid.takers[taker]) for bid in (best, other))
    return f"{what} {with_best} with {best}, and {with_other} with {other}."


def _how_often(odds: float) -> str:
    tenths = round(10 * odds)
    words = {0: "hardly ever", 1: "1 time in 10", 5: "half the time", 10: "nearly always"}
    return words.get(tenths, f"{tenths} times in 10")


def _rival(view: View, rival: int) -> str:
    """Without a name, which can change after the review is stored."""
    points, scores = view["points"], view["scores"]
    (third,) = {0, 1, 2} - {view["seat"], rival}
    if points[rival] != points[third]:
        return f"the one whose pile has {points[rival]}"
    if scores[rival] != scores[third]:
        return f"the one whose score is {scores[rival]}"
    return f"the one who holds the {('clubs', 'hearts', 'spades')[rival]}"


def _card_kept(view: View, best: Bid, other: Bid) -> str:
    prize = cards.name_of_prize(view["prize"])
    alike = f"You are about as likely to take {prize} with {best} as with {other}"
    spent, kept = (cards.name_of(bid.move["card"]) for bid in (best, other))
    if spent == kept:
        return f"{alike}, but the small difference is in your favour."
    if kept == "Ace":
        return f"{alike}. Spend your {spent} and keep your Ace, which can go high or low later."
    if cards.rank_of(best.move) < cards.rank_of(other.move) or spent == "Ace":
        return f"{alike}. Spend your {spent} now: your {kept} will serve you better later."
    return f"{alike}. Get rid of your {spent} now, and keep your {kept} for ducking a later prize."
