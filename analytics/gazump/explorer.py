"""The explorer of Gazump: which opening hands are good. A case is one seat's opening hand."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from analytics.gazump import hands
from analytics.gazump.serializers import HandsAnswerSerializer
from analytics.shared.cases import FEWEST_CASES, Case, Measure
from analytics.shared.chances import Array
from analytics.shared.explorer import Choice, Control, Explorer, Filters, Tallied, chosen
from analytics.shared.figure import Row
from analytics.shared.percentages import percent
from analytics.shared.totals import ratio
from games.errors import Malformed
from games.gazump.rules import Gazump
from games.gazump.turns import CARDS, HAND_SIZE, Cards
from games.lib.intervals import rate_interval
from games.rules.record import Step
from games.rules.tuples import without
from games.rules.words import a, either, listed

HIGH_CARDS = [11, 12]
HIGH_WORDS = {"0": "no 11 or 12", "1": "just one 11 or 12", "2": "two or more 11s and 12s"}
SEVERAL = {2: "two", 3: "three", 4: "four"}
# Hands are alike if their chances at this table are within this of each other.
LIKE_AT, LIKE_WITHIN = 4, 0.02


@dataclass(frozen=True)
class HandQuestion:
    held: Cards = ()
    lacking: Cards = ()
    high_cards: str = ""
    is_widened: bool = False
    """Whether it is about all hands that are as strong as those described."""

    @classmethod
    def of(cls, query: Filters) -> Self:
        card = tuple(map(int, filter(None, [chosen(query, "card", CARDS)])))
        held = _cards_in(query, "with")
        question = cls(
            held if set(card) <= set(held) else tuple(sorted(held + card)),
            tuple(sorted(set(_cards_in(query, "without")))),
            chosen(query, "high_cards", HIGH_WORDS),
        )
        if not question.fitting.any():
            raise Malformed(
                "No hand fits all of that. A hand has six cards, and at most four alike."
            )
        return replace(question, is_widened=chosen(query, "alike", ("true", "false")) == "true")

    @property
    def filters(self) -> Filters:
        given = {"with": self.held, "without": self.lacking, "high_cards": self.high_cards}
        return {name: ",".join(map(str, cards)) for name, cards in given.items()}

    @property
    def words(self) -> str:
        held = [a(c) if n == 1 else f"{SEVERAL[n]} {c}s" for c, n in Counter(self.held).items()]
        lacking = [f"no {either(self.lacking)}"] if self.lacking else []
        parts = [*held, *lacking, *filter(None, [HIGH_WORDS.get(self.high_cards)])]
        described = f"hands with {listed(parts)}" if parts else "opening hands"
        return f"hands about as strong as {described}" if self.is_widened else described

    @cached_property
    def fitting(self) -> Array:
        """By hand."""
        copies = hands.copies()
        fitting: Array = copies[list(self.lacking)].sum(axis=0) == 0
        for card, count in Counter(self.held).items():
            fitting &= copies[card] >= count
        if self.high_cards:
            fitting &= np.minimum(copies[HIGH_CARDS].sum(axis=0), 2) == int(self.high_cards)
        if self.is_widened:
            fitting = abs(hands.chances(LIKE_AT) - hands.chance_of(fitting, LIKE_AT)) <= LIKE_WITHIN
        return fitting

    def admits(self, case: Case) -> bool:
        return bool(self.fitting[case.situation])

    def chance(self, players: int) -> float | None:
        return hands.chance_of(self.fitting, players)

    def plus(self, card: int) -> Self:
        return replace(self, held=tuple(sorted((*self.held, card))))

    def controls(self, table: int) -> list[Control]:
        def leading_to(other: HandQuestion, label: object, **look: Any) -> Choice:
            return Choice(str(label), other.filters if other.fitting.any() else None, **look)

        def added(card: int) -> Choice:
            chance = (other := self.plus(card)).chance(table)
            return leading_to(
                other,
                f"Add {a(card)}",
                face=card,
                note=percent(chance) if chance is not None else "",
            )

        in_hand = [
            leading_to(replace(self, held=without(self.held, c)), f"Remove {a(c)}", face=c)
            for c in self.held
        ]
        high = [
            leading_to(replace(self, high_cards=value), label, is_on=value == self.high_cards)
            for value, label in {"": "Any", "0": "None", "1": "One", "2": "Two or more"}.items()
        ]
        lacking = [
            leading_to(
                replace(self, lacking=tuple(sorted({*self.lacking} ^ {card}))),
                card,
                is_on=card in self.lacking,
            )
            for card in CARDS
        ]
        to_add = list(map(added, CARDS)) if len(self.held) < HAND_SIZE else []
        return [
            Control("My hand: tap a card to take it out", in_hand),
            Control(f"Add a card: under each is the chance with it, at a table of {table}", to_add),
            Control("11s and 12s", high),
            Control("With none of", lacking, is_tucked_away=True, is_in_use=bool(self.lacking)),
        ]

    def in_the_club(self, tallied: Tallied, sizes: Iterable[int] = Gazump.seats) -> Row:
        """What such hands did, beside what strong play makes of those very hands and tables."""
        count, won, expected = 0, 0, 0.0
        for size in tallied.grids.keys() & sizes:
            dealt, wins = tallied.grids[size][:, self.fitting, 0]
            count, won = count + int(dealt.sum()), won + int(wins.sum())
            expected += float(dealt @ hands.chances(size)[self.fitting])
        return {
            "cases": count,
            "won": won,
            "win_rate": ratio(won, count),
            "win_interval": rate_interval(won, count),
            "expected": ratio(expected, count),
        }

    def answer(self, tallied: Tallied) -> dict[str, Any]:
        own, table = self.in_the_club(tallied), tallied.table
        is_narrowed = not self.fitting.all()
        summary = (
            f"At a table of {table}, {self.words} win {percent(self.chance(table) or 0)} of the "
            f"time under strong play: a fair share is {percent(1 / table)}."
        )
        return own | {
            "too_few": own["cases"] < FEWEST_CASES,
            "players": table,
            "strong_chance": self.chance(table),
            "summary": summary if is_narrowed else "Tap cards into a hand, to see its chance.",
            "alike": replace(self, is_widened=True).in_the_club(tallied) if is_narrowed else None,
            "rows": [
                {
                    "players": size,
                    "filters": {"players": str(size)},
                    "strong_chance": self.chance(size),
                    "fair_share": 1 / size,
                    **self.in_the_club(tallied, [size]),
                }
                for size in (Gazump.seats if tallied.is_any_table else [table])
            ],
            "next_cards": [
                {"card": card, "strong_chance": self.plus(card).chance(table)} for card in CARDS
            ],
        }


def _cards_in(query: Filters, name: str) -> Cards:
    typed = query.get(name, "").replace(",", " ").split()
    if not set(typed) <= set(map(str, CARDS)):
        raise Malformed(f"“{name}” must be cards from 1 to 12, such as 3,7,7.")
    return tuple(sorted(map(int, typed)))


def _dealt(steps: Sequence[Step]) -> tuple[int, Sequence[Cards]]:
    """The deal's number and its hands. Someone may resign before it, and end the match."""
    deals = ((n, s.after.state.hands) for n, s in enumerate(steps) if s.event["type"] == "deal")
    return next(deals, (0, ()))


def cases(steps: Sequence[Step], at_random: Collection[int]) -> list[Case]:
    n, dealt = _dealt(steps)
    return [Case(n, seat, bisect_left(hands.all_hands(), hand)) for seat, hand in enumerate(dealt)]


def filters_at(steps: Sequence[Step], n: int, seat: int) -> Filters:
    if not (dealt := _dealt(steps)[1]):
        return {}
    return {"with": HandQuestion(dealt[seat]).filters["with"], "players": str(len(dealt))}


EXPLORER = Explorer(
    shape=(Measure.WON + 1, hands.COUNT, 1),
    cases=cases,
    verdicts=None,
    filters={
        "with": "Cards that the hand holds, such as 3,7,7.",
        "without": "Cards that it has none of, such as 11,12.",
        "high_cards": "Its 11s and 12s: 0, 1, or 2 for two or more.",
    },
    case_filters={
        "card": "A card that the hand holds.",
        "alike": "true lists every hand that is about as strong.",
    },
    ask=HandQuestion.of,
    answer_serializer=HandsAnswerSerializer,
    describe=lambda case: f"was dealt {listed(hands.all_hands()[case.situation])}.",
    filters_at=filters_at,
    invitation="How good was each opening hand?",
)
