"""Why one bid beats another, in a player's words: by who takes the prize, or by the card kept.

The coach knows what differs between two bids, but not which difference counts. So each sentence
states a fact of the position, and none guesses at a plan.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from analytics.shared.chances import Array
from games.jazzy_gops import cards
from games.rules.protocol import Move

View = Mapping[str, Any]

# Two bids differ in who takes the prize if the odds are this far apart.
CLEAR_GAP = 0.15
_HAVE = {
    "most": "have the most points",
    "middle": "are in the middle",
    "fewest": "have the fewest points",
    "level": "are level with a rival",
}
_WOULD = {
    "most": "give you the most",
    "middle": "put you in the middle, which scores nothing",
    "fewest": "leave you with the fewest",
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
        stake = _stake(view, best, other, is_wanted=gaps[seat] > 0)
        reason = f"{stake} {_odds('You take it', seat, best, other)}"
    elif gaps.max() >= CLEAR_GAP:
        rival = int(gaps.argmax())
        reason = f"Your bid sways which rival takes {cards.name_of_prize(view['prize'])}. " + _odds(
            f"It goes to {_rival(view, rival)}", rival, best, other
        )
    else:
        reason = _card_kept(view, best, other)
    if best.surely_wins and not other.surely_wins:
        return f"With {best} the match is yours, whatever the others bid. {reason}"
    return reason


def _stake(view: View, best: Bid, other: Bid, *, is_wanted: bool) -> str:
    seat, points, prize = view["seat"], list(view["points"]), cards.name_of_prize(view["prize"])
    now = cards.standings(points)[seat]
    pile = [*view["piles"][seat], *view["prize"]]
    gain = sum(cards.worth(pile, view["joker_copies"])) - points[seat]
    points[seat] += gain
    then = cards.standings(points)[seat]
    if cards.JOKER in view["prize"] and not view["joker_copies"]:
        would = "count as whatever card comes next" if view["unseen"] else "add no points"
    elif then != now:
        would = _WOULD[then]
    elif gain:
        would = f"take you {'up' if gain > 0 else 'down'} to {points[seat]}"
    else:
        would = "not change your points"
    if is_wanted:
        is_a_step_back = then != now and then in ("middle", "level")
        verdict = "It is worth taking even so." if is_a_step_back else "It is worth taking."
    elif gain > 0 and then == "most" and cards.rank_of(other.move) > cards.rank_of(best.move):
        verdict = f"But it is not worth {other}."
    else:
        verdict = "It is better to let it go."
    standing = f"You {_HAVE[now]}" if any(view["points"]) else "Nobody has any points yet"
    return f"{standing}, and {prize} would {would}. {verdict}"


def _odds(what: str, taker: int, best: Bid, other: Bid) -> str:
    with_best, with_other = (_how_often(bid.takers[taker]) for bid in (best, other))
    return f"{what} {with_best} with {best}, and {with_other} with {other}."


def _how_often(odds: float) -> str:
    tenths = round(10 * odds)
    words = {0: "almost never", 1: "1 time in 10", 5: "half the time", 10: "almost every time"}
    return words.get(tenths, f"{tenths} times in 10")


def _rival(view: View, rival: int) -> str:
    """Without a name, which can change after the review is stored."""
    points, scores = view["points"], view["scores"]
    (third,) = {0, 1, 2} - {view["seat"], rival}
    if points[rival] != points[third]:
        return f"the one with {points[rival]} in their pile"
    if scores[rival] != scores[third]:
        return f"the one with {scores[rival]} on the scoreboard"
    return f"the one who holds the {('clubs', 'hearts', 'spades')[rival]}"


def _card_kept(view: View, best: Bid, other: Bid) -> str:
    prize = cards.name_of_prize(view["prize"])
    alike = f"You are about as likely to take {prize} with {best} as with {other}"
    spent, kept = (cards.name_of(bid.move["card"]) for bid in (best, other))
    if spent == kept:
        return f"{alike}, but the small difference is in your favour."
    advice = f"{alike}. Spend your {spent}, and keep your {kept}"
    if kept == "Ace":
        return f"{advice}, which can go high or low."
    rivals = [hand for seat, hand in enumerate(view["unspent"]) if seat != view["seat"]]
    theirs = cards.ranks_in(card for hand in rivals for card in hand)
    if cards.rank_of(other.move) > max(theirs):
        return f"{advice}, which beats every card that your rivals hold."
    if cards.rank_of(other.move) < min(theirs):
        return f"{advice}, which is lower than every card that your rivals hold."
    return f"{advice} for a later trick."
