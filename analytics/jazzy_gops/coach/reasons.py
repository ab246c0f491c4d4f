"""Why one bid beats another, in a player's words: by who takes the prize, or by the card kept.

Each sentence states a fact of the position, or a figure that the coach has worked out.
"""

from typing import NamedTuple

from analytics.jazzy_gops.coach.odds import Outlook
from analytics.jazzy_gops.coach.piles import SEATS, Piles
from analytics.shared.chances import Array
from analytics.shared.percentages import both
from games.jazzy_gops import cards
from games.jazzy_gops.cards import ORDER
from games.rules.protocol import Move
from games.rules.words import listed

# Two bids differ in how often something happens if the odds are this far apart.
CLEAR_GAP = 0.12
# Two bids are level if their chances are this near.
LEVEL = 0.001


class Bid(NamedTuple):
    move: Move
    share: float
    outlook: Outlook
    surely_wins: bool
    takers: Array
    """How likely each seat is to take the prize."""
    chances_then: Array
    """The bidder's chance, by who takes it."""

    def __str__(self) -> str:
        return f"your {cards.name_of_bid(self.move)}"


class Reasons:
    """For one seat's best bid, against any other."""

    def __init__(self, piles: Piles, best: Bid, sees_the_end: bool) -> None:
        self.piles, self.best, self.sees_the_end = piles, best, sees_the_end
        self.seat, self.view = piles.seat, piles.view
        self.prize = cards.name_of_prize(self.view["prize"])

    def why(self, other: Bid) -> str:
        best = self.best
        loss = best.outlook.chances[self.seat] - other.outlook.chances[self.seat]
        if best.surely_wins and not other.surely_wins:
            opening = f"With {best} the match is yours, whatever the others bid."
        elif loss < LEVEL:
            return f"There is next to nothing between {best} and {other}."
        else:
            opening = self.piles.threat()
        gaps = best.takers - other.takers
        good, bad = int(gaps.argmax()), int(gaps.argmin())
        swayed = min(gaps[good], -gaps[bad])
        by_the_prize = swayed * (best.chances_then[good] - other.chances_then[bad])
        # The piles would be no worse, so it is the price that is too high.
        is_dearer = cards.rank_of(other.move) > cards.rank_of(best.move)
        is_too_dear = is_dearer and self.piles.lead_if(bad) >= self.piles.lead_if(good)
        is_plain = _how_often(best.takers[good]) != _how_often(other.takers[good])
        if by_the_prize > loss / 2 and is_plain and not is_too_dear:
            said = self._who_takes_it(other, good, bad)
        else:
            said = self._card_kept(other)
        return " ".join(filter(None, (opening, *said)))

    def _who_takes_it(self, other: Bid, good: int, bad: int) -> list[str]:
        piles, best = self.piles, self.best
        hoped, feared = both(best.chances_then[good], other.chances_then[bad])
        return [
            f"If {piles.does(good, 'take')} {self.prize}, {piles.if_taken_by(good)}: your chance "
            f"of the match is then {hoped}.",
            f"If {piles.does(bad, 'take')} it, {piles.if_taken_by(bad)}: your chance is {feared}.",
            f"It goes to {piles.name(good)} "
            f"{self._odds(other, best.takers[good], other.takers[good])}.",
            self._end_of_the_deal(other),
        ]

    def _card_kept(self, other: Bid) -> list[str]:
        best, seat = self.best, self.seat
        odds = best.takers[seat], other.takers[seat]
        comes = "The prize comes to you"
        if best.move["card"] == other.move["card"]:
            opening = f"{comes} {self._odds(other, *odds)}."
        elif abs(odds[0] - odds[1]) < CLEAR_GAP:
            opening = f"{comes} about as often with {best} as with {other}."
        else:
            opening = f"{comes} {self._odds(other, *odds)}, but the card that you keep counts too."
        hoped, feared = both(best.outlook.chances[seat], other.outlook.chances[seat])
        return [
            opening,
            self._end_of_the_deal(other) or f"{self._use_of(other)}{self.piles.what_is_needed()}",
            f"Your chance of the match is {hoped} if you bid {best}, and {feared} if {other}.",
        ]

    def _end_of_the_deal(self, other: Bid) -> str:
        """The clearest way in which the deal ends better for this seat."""
        if not self.sees_the_end:
            return ""
        ours, theirs, does = self.best.outlook, other.outlook, self.piles.does
        for_us = [1 if seat == self.seat else -1 for seat in SEATS]
        for verb, what, with_best, with_other in (
            ("win", "the match with this deal", ours.winning, theirs.winning),
            ("score", "in this deal", ours.scoring, theirs.scoring),
        ):
            gains = (with_best - with_other) * for_us
            if gains[seat := int(gains.argmax())] >= CLEAR_GAP:
                odds = self._odds(other, with_best[seat], with_other[seat])
                return f"Played out, {does(seat, verb)} {what} {odds}."
        gains = (ours.added - theirs.added) * for_us
        if gains[seat := int(gains.argmax())] <= 1:
            return ""
        return (
            f"Played out, {does(seat, 'score')} {ours.added[seat]:.0f} on average with "
            f"{self.best}, and {theirs.added[seat]:.0f} with {other}."
        )

    def _use_of(self, other: Bid) -> str:
        """What the card that the best bid keeps can do, and the one that it spends cannot."""
        kept, spent = other.move["card"], self.best.move["card"]
        if kept == spent:
            return ""
        if kept == "A":
            use = "can go high or low, to take a later prize or to duck it"
        else:
            use = self._reach(kept, spent) or self._ties(kept)
        return f"Kept, your {cards.name_of(kept)} {use}. "

    def _reach(self, kept: str, spent: str) -> str:
        rivals, is_higher = self.piles.rivals, ORDER[kept] > ORDER[spent]
        held = [card for seat in rivals for card in self.view["unspent"][seat]]
        # An Ace can be called either way, so no card is sure to pass it.
        ranks, sign = [ORDER[card] for card in held if card != "A"], 1 if is_higher else -1
        more, fewer = (sum(sign * (ORDER[c] - rank) > 0 for rank in ranks) for c in (kept, spent))
        if spent == "A" or more == fewer:
            return ""
        aim, verb = ("take", "beats") if is_higher else ("duck", "is under")
        return (
            f"can {aim} a later prize: it {verb} {more} of the {len(held)} cards that "
            f"{listed(map(self.piles.name, rivals))} hold, where your {cards.name_of(spent)} "
            f"{verb} {fewer or 'none'}"
        )

    def _ties(self, kept: str) -> str:
        holders = [seat for seat in self.piles.rivals if kept in self.view["unspent"][seat]]
        if not holders:
            return "is the last of its rank, so nobody can cancel it with a tie"
        whose = " or ".join(map(self.piles.whose, holders))
        return f"can tie with {whose}, and so keep a later prize from them"

    def _odds(self, other: Bid, with_best: float, with_other: float) -> str:
        return (
            f"{_how_often(with_best)} with {self.best}, and {_how_often(with_other)} with {other}"
        )


def _how_often(odds: float) -> str:
    tenths = round(10 * odds)
    words = {0: "almost never", 1: "1 time in 10", 5: "half the time", 10: "almost every time"}
    return words.get(tenths, f"{tenths} times in 10")
