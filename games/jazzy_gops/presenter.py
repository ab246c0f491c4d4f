"""Jazzy Gops as it is shown: the bids turn over, the prize is taken, and the next turns up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.jazzy_gops import cards
from games.jazzy_gops.cards import JOKER, name_of_bid, name_of_prize, rank_of
from games.rules.presenter import Look, Marks, Presenter, Scene, Sketch, View
from games.rules.protocol import Event, Move
from games.rules.words import a, counted, listed

SEATS = range(3)
RULES = {
    "deal": "For each prize, all three bid a card in secret. Each card can be bid once.",
    "worths": "Tap a pile to see what a Jack, King or Joker would be worth in it.",
    "ace": "An Ace is bid as high, above the King, or as low, below the 2.",
    "highest": "When all three bids differ, the highest takes the prize.",
    "odd one out": "Two equal bids cancel, and the third takes the prize however low it is.",
    "all tied": "When all three tie, all bid again. The tied cards come back afterwards.",
    "number": "Prizes are points. Most and fewest both score theirs, and the middle scores 0.",
    "A": "As a prize, an Ace is worth 1.",
    "J": "A Jack is worth the lowest card in the pile that takes it.",
    "Q": "A Queen is worth 0, which makes a Jack in the same pile worth 0 too.",
    "K": "A King is worth the highest card in the pile that takes it.",
    JOKER: "The Joker counts as a second copy of the diamond that follows it.",
    "level": "Two players level on points both score 0, and only the third scores.",
    "scoring": "Deals go on until one player leads alone, at the target or past it.",
}


class Trick(NamedTuple):
    prize: list[str]
    bids: list[dict[str, str]]
    taker: int | None
    reason: str
    order: list[int]
    """The seats, from the reader's."""


class SheetRow(NamedTuple):
    seat: int
    pile: list[tuple[str, int]]
    """Each card, with its worth."""
    points: int
    standing: str
    added: int
    score: int


class Sheet(NamedTuple):
    deal: int
    rows: list[SheetRow]


class JazzyGopsPresenter(Presenter):
    _deal = _trick = 0
    _timed_out: tuple[int, ...] = ()

    def game_scenes(self, event: Event, look: Look) -> Iterator[Scene]:
        if event["type"] == "deal":
            self._deal, self._trick, self.marks = self._deal + 1, 1, {}
            title = f"Deal {self._deal}"
            text = f"The prizes were shuffled, and deal {self._deal} began."
            yield Scene("deal", text, 0, {}, title=title, rule=RULES["deal"])
        elif event["is_timeout"]:
            self._timed_out += (event["seat"],)
        if "trick" in event:
            yield from self._trick_scenes(event["trick"])
        if "scoring" in event:
            yield self._scoring(event["scoring"]["added"], look())
        if prize := event.get("next_prize"):
            rule = RULES.get(prize[0], RULES["number"])
            seconds = 0.6 if "trick" in event else 0
            text = f"Up next: {name_of_prize(prize)}."
            yield Scene("prize", text, seconds, self.marks, rule=rule, is_preview=True)

    def _trick_scenes(self, told: Event) -> Iterator[Scene]:
        bids, taker, prize = told["bids"], told["taker"], name_of_prize(told["prize"])
        reason = {3: "highest", 2: "odd one out", 1: "all tied"}[len(set(map(rank_of, bids)))]
        trick = Trick(told["prize"], bids, taker, reason, self.you_first(SEATS))
        first, *others = trick.order
        said = [f"{self.subject(first)} bid {a(name_of_bid(bids[first]))}"]
        said += [f"{self.name(seat)} {a(name_of_bid(bids[seat]))}" for seat in others]
        text = f"{listed(said)}."
        if self._timed_out:
            text += f" The server bid at random for {listed(map(self.name, self._timed_out))}."
        title = f"Deal {self._deal}, trick {self._trick}"
        rule = RULES["ace" if any("ace" in bid for bid in bids) else "worths"]
        yield Scene(
            "bids", text, 1.7, {"open": trick}, taker, title, rule, is_before=True, sound="card"
        )

        if taker is not None:
            how = "with the highest bid" if reason == "highest" else "as the odd one out"
            text = f"{self.subject(taker)} took {prize} {how}."
        elif told["discarded"]:
            text = f"All three tied with their last cards, so nobody took {prize}."
        else:
            text = f"All three tied, so all bid again for {prize}."
        self.marks, self._timed_out = {"last": trick}, ()
        self._trick += taker is not None or told["discarded"]
        marks = {"open": trick, "is_settled": True}
        sound = "prize" if taker is not None and taker == self.you else ""
        yield Scene("taken", text, 1.6, marks, taker, rule=RULES[reason], sound=sound)

    def _scoring(self, added: Sequence[int], view: View) -> Scene:
        points, standings = view["points"], cards.standings(view["points"])
        rows = [
            SheetRow(
                seat,
                _valued(view, seat),
                points[seat],
                standings[seat],
                added[seat],
                view["scores"][seat],
            )
            for seat in self.you_first(SEATS)
        ]
        told = "; ".join(
            f"{self.name(row.seat)} had {row.points} ({row.standing}) and scored {row.added}"
            for row in rows
        )
        marks = {"open": self.marks["last"], "is_settled": True}
        goes_on = RULES["scoring"] if view["target"] > 1 else ""
        rule = RULES["level"] if "level" in standings else goes_on
        text = f"Deal {self._deal} is over: {told}."
        return Scene("score", text, 0, marks, rule=rule, sheet=Sheet(self._deal, rows))

    def mention(self, event: Event) -> str:
        bid = name_of_bid(event) if "card" in event else "bid"
        return f"{self.subject(event['seat'])} sealed {a(bid)}."

    @staticmethod
    def name_move(move: Move) -> str:
        return f"Bid the {name_of_bid(move)}"

    @staticmethod
    def sketch(view: View) -> Sketch:
        prize = "".join(view["prize"][:1]).replace(JOKER, "★")
        return Sketch([(len(pile), 0) for pile in view["piles"]], prize)

    def describe(self, view: View) -> Iterator[str]:
        goal = "the top score wins" if view["target"] == 1 else f"first to {view['target']}"
        yield f"Deal {view['deal'] + 1}, {goal}."
        for seat in self.you_first(SEATS):
            yield self._seat_in_words(seat, view)
        if view["set_aside"]:
            yield f"Tied, and set aside: {' '.join(view['set_aside'])}."
        if view["prize"]:
            to_come = f" To come, shuffled: {' '.join(view['unseen'])}." * bool(view["unseen"])
            yield f"The prize is {name_of_prize(view['prize'])}.{to_come}"
        if view["bid"]:
            yield f"You have sealed {a(name_of_bid(view['bid']))}."

    def _seat_in_words(self, seat: int, view: View) -> str:
        pile = ", ".join(
            card if card == str(worth) else f"{cards.name_of(card)} as {worth}"
            for card, worth in _valued(view, seat)
        )
        points = counted(view["points"][seat], "point")
        standing = cards.standings(view["points"])[seat]
        held = view["hand"] if seat == self.you else view["unspent"][seat]
        parts = [
            f"{self.subject(seat)}: score {view['scores'][seat]}.",
            f"Took {pile}: {points} ({standing})." if pile else "No prizes.",
            f"Holds {' '.join(held)}." if held and view["prize"] else "",
        ]
        return " ".join(filter(None, parts))

    def summarise(self, scenes: Sequence[Scene], before: View, after: View) -> str:
        takers = Counter(scene.seat for scene in scenes if scene.kind == "taken")
        del takers[None]
        took = listed(f"{self.name(seat)} took {takers[seat]}" for seat in self.you_first(SEATS))
        told = f"{counted(takers.total(), 'prize')} went by: {took}."
        if deals := sum(scene.kind == "score" for scene in scenes):
            scores = (
                f"{self.name(seat)} on {after['scores'][seat]}" for seat in self.you_first(SEATS)
            )
            told += f" {counted(deals, 'deal')} ended, which left {listed(scores)}."
        return told

    def lay_out(self, seat: int, view: View, own: View | None, marks: Marks) -> Mapping[str, Any]:
        pile, copied, trick = view["piles"][seat], view["joker_copies"], marks.get("open")
        in_play = {*pile, *view["prize"], *view["unseen"]}
        is_known = {"J": True, "K": True, JOKER: copied is not None}
        has_taken = marks.get("is_settled") and trick and trick.taker == seat
        return {
            "score": view["scores"][seat],
            "points": view["points"][seat],
            "standing": cards.standings(view["points"])[seat],
            "would_score": cards.scored(view["points"], view["tie_points"])[seat],
            "pile": _valued(view, seat),
            "just_taken": trick.prize if trick and has_taken else [],
            "worths": [
                (card, cards.worth([*pile, card], copied)[-1] if known else None)
                for card, known in is_known.items()
                if card in in_play
            ],
            "unspent": view["unspent"][seat],
            "is_sealed": view["sealed"][seat],
            "bid": trick.bids[seat] if trick else own and own["bid"],
        }


def _valued(view: View, seat: int) -> list[tuple[str, int]]:
    pile = view["piles"][seat]
    return list(zip(pile, cards.worth(pile, view["joker_copies"]), strict=True))
