"""What the piles mean for who scores, and for the match, in words for one seat."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from analytics.shared.advice import name_of_seat
from games.jazzy_gops import cards
from games.jazzy_gops.bots.features import USUAL_GAIN
from games.rules.words import counted, listed

SEATS = range(3)


@dataclass(frozen=True)
class Piles:
    view: Mapping[str, Any]
    resigned: Collection[int]

    @property
    def seat(self) -> int:
        return int(self.view["seat"])

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in SEATS if seat != self.seat]

    @property
    def contenders(self) -> list[int]:
        """The rivals who can win, or both if the match is about to end for want of any."""
        return [seat for seat in self.rivals if seat not in self.resigned] or self.rivals

    def name(self, seat: int) -> str:
        return "you" if seat == self.seat else name_of_seat(seat)

    def whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{name_of_seat(seat)}’s"

    def does(self, seat: int, verb: str) -> str:
        third_person = {"have": "has", "are": "is"}.get(verb, f"{verb}s")
        return f"{self.name(seat)} {verb if seat == self.seat else third_person}"

    def points_if(self, taker: int) -> list[int]:
        points, pile = list(self.view["points"]), [*self.view["piles"][taker], *self.view["prize"]]
        points[taker] = sum(cards.worth(pile, self.view["joker_copies"]))
        return points

    def scores_if(self, taker: int) -> list[int]:
        """Were the deal to end with this prize."""
        added = cards.scored(self.points_if(taker), self.view["tie_points"])
        return [score + more for score, more in zip(self.view["scores"], added, strict=True)]

    def lead_if(self, taker: int) -> int:
        scores = self.scores_if(taker)
        return scores[self.seat] - max(scores[rival] for rival in self.contenders)

    def if_taken_by(self, taker: int) -> str:
        view, points = self.view, self.points_if(taker)
        if cards.JOKER in view["prize"] and not view["joker_copies"] and view["unseen"]:
            return f"it counts in {self.whose(taker)} pile as whatever comes next"
        first, *rest = sorted(SEATS, key=lambda seat: -points[seat])
        outcome = self._outcome(taker, middle=rest[0])
        if points == view["points"]:
            return f"{self._pointless(taker)}, and {outcome}"
        piles = [f"{self.does(first, 'have')} {points[first]}"]
        piles += [f"{self.name(seat)} {points[seat]}" for seat in rest]
        return f"{listed(piles)}, so {outcome}"

    def _pointless(self, taker: int) -> str:
        whose, card = self.whose(taker), self.view["prize"][-1]
        if card in ("J", "K") and self.view["unseen"] and not self.view["points"][taker]:
            end = "highest" if card == "K" else "lowest"
            return f"it will copy the {end} card that joins {whose} pile"
        said = f"it adds nothing to {whose} {self.view['points'][taker]}"
        spoils = card == "Q" and "J" in self.view["unseen"]
        return f"{said}, but makes the Jack worthless there" if spoils else said

    def _outcome(self, taker: int, middle: int) -> str:
        scores, standings = self.scores_if(taker), cards.standings(self.points_if(taker))
        if max(scores) >= self.view["target"] and scores.count(max(scores)) == 1:
            winner = max([self.seat, *self.contenders], key=scores.__getitem__)
            return f"{self.name(winner)} would win the match if the deal ended there"
        if standings[middle] != "level":
            return f"{self.does(middle, 'are')} in the middle, which scores nothing"
        scorers = [seat for seat in SEATS if scores[seat] > self.view["scores"][seat]]
        who = f"only {self.name(scorers[0])}" if scorers else "nobody"
        return f"{who} would score as it stands"

    def threat(self) -> str:
        scores = self.view["scores"]
        leader = max(self.contenders, key=scores.__getitem__)
        if (
            not scores[leader]
            or not 0 < (needed := self.view["target"] - scores[leader]) <= USUAL_GAIN
        ):
            return ""
        return f"{self.name(leader)} is on {scores[leader]}, and needs only {needed} more."

    def what_is_needed(self) -> str:
        """Why later prizes matter to this seat."""
        points = self.view["points"]
        own, (low, high) = points[self.seat], sorted(self.rivals, key=points.__getitem__)
        lower, higher = (f"{self.whose(seat)} {points[seat]}" for seat in (low, high))
        if not any(points):
            return "The whole deal is still to play for."
        if own > points[high]:
            lead = counted(own - points[high], "point")
            return f"You lead {self.name(high)} by {lead}, and must not slip into the middle."
        if own == points[high] or (own == points[low] and own and self.view["target"] > 1):
            level = high if own == points[high] else low
            return f"You are level with {self.name(level)} on {own}, and level piles score nothing."
        if self.view["target"] == 1:
            return f"The top score wins, and your {own} trails {higher}."
        if not own:
            return f"You have no points yet, and {self.name(high)} has {points[high]}."
        if own > points[low]:
            return f"Your {own} is between {lower} and {higher}, and the middle scores nothing."
        return f"Your {own} scores while it stays under {lower}, or if it passes {higher}."
