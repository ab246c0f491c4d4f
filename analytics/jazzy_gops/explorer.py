"""The explorer of Jazzy Gops: what to bid for a prize."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from analytics.jazzy_gops import cases
from analytics.jazzy_gops.cases import BIDS, SITUATIONS, STAGES, STANDINGS
from analytics.jazzy_gops.serializers import BidsAnswerSerializer
from analytics.shared.cases import FEWEST_CASES, Case, Measure, values_in
from analytics.shared.chances import Array
from analytics.shared.explorer import Choice, Control, Explorer, Filters, Tallied, chosen, one_of
from analytics.shared.figure import Row
from analytics.shared.gaps import FEWEST_VALUES
from analytics.shared.percentages import percent
from analytics.shared.totals import ratio
from games.errors import Malformed
from games.jazzy_gops.cards import PRIZES, SUIT, name_of, name_of_bid
from games.lib.intervals import rate_interval
from games.rules.record import Step
from games.rules.words import listed

STANDING_WORDS = {
    "leading": "when leading",
    "between": "when in between or all level",
    "trailing": "when trailing",
}
STAGE_WORDS = {"early": "early in a deal", "middle": "in mid-deal", "late": "late in a deal"}
# With a smaller share, no bid stands out in strong play’s mix.
FAVOURED = 0.15
MOST_NAMED = 3
NO_PRIZE = "Choose a prize, to see what to bid for it."


@dataclass(frozen=True)
class BidQuestion:
    """An empty part narrows nothing."""

    prize: str = ""
    standing: str = ""
    stage: str = ""
    card: str = ""
    ace: str = ""
    took_prize: str = ""

    @classmethod
    def of(cls, query: Filters) -> Self:
        among = {"prize": PRIZES, "standing": STANDINGS, "stage": STAGES, "card": SUIT}
        among |= {"ace": ("high", "low"), "took_prize": ("true", "false")}
        question = cls(**{name: chosen(query, name, values) for name, values in among.items()})
        if question.ace and question.card not in ("", "A"):
            raise Malformed("Only an Ace is called high or low.")
        return question

    @property
    def words(self) -> str:
        bid = f"{self.ace} Ace" if self.ace else name_of(self.card)
        parts = (
            bid and f"of the {bid}",
            self.prize and f"for the {name_of(self.prize)}",
            STANDING_WORDS.get(self.standing),
            STAGE_WORDS.get(self.stage),
            {"true": "that took the prize", "false": "that missed the prize"}.get(self.took_prize),
        )
        return " ".join(["bids", *filter(None, parts)])

    @cached_property
    def fitting(self) -> Array:
        """By situation."""
        wanted = (self.prize, self.standing, self.stage)
        return np.array(
            [all(w in ("", own) for w, own in zip(wanted, s, strict=True)) for s in SITUATIONS]
        )

    def admits(self, case: Case) -> bool:
        bid = BIDS[case.move]
        return (
            self.fitting[case.situation]
            and self.card in ("", bid["card"])
            and self.ace in ("", bid.get("ace"))
            and self.took_prize in ("", "true" if case.took else "false")
        )

    def controls(self, table: int) -> list[Control]:
        prizes = [
            Choice(name_of(p), {"prize": "" if p == self.prize else p}, p == self.prize, face=p)
            for p in PRIZES
        ]
        standings = {"": "Any", **{each: each.title() for each in STANDINGS}}
        stages = {"": "Any", "early": "1 to 4", "middle": "5 to 9", "late": "10 to 13"}
        return [
            Control("The prize", prizes, suit="diamonds"),
            Control("My score as the deal began", one_of("standing", standings, self.standing)),
            Control(
                "Prize of the deal",
                one_of("stage", stages, self.stage),
                is_tucked_away=True,
                is_in_use=bool(self.stage),
            ),
        ]

    def sums(self, grid: Array) -> Array:
        """By measure and move."""
        return np.asarray(grid[:, self.fitting].sum(axis=1))

    def answer(self, tallied: Tallied) -> dict[str, Any]:
        own, strong = self.sums(grid_in(tallied)), self.sums(cases.strong_grid())
        is_own = bool(own[Measure.OFFERED].max() >= FEWEST_CASES)
        count = int(own[Measure.CASES].sum())
        rows = [
            {
                "move": {"type": "bid", **bid},
                "filters": bid,
                **_what_happened(own[:, move], count, tallied.seats),
                "strong_share": strong_share(strong, move),
                "strong_share_here": strong_share(own, move) if is_own else None,
                **coachs_value(own if is_own else strong, move),
            }
            for move, bid in enumerate(BIDS)
        ]
        rows.sort(key=lambda row: -row["strong_share"])
        return {
            "cases": count,
            "too_few": count < FEWEST_CASES,
            "positions": "club" if is_own else "simulation",
            "summary": _summary(rows) if self.prize else NO_PRIZE,
            "rows": rows,
        }


def grid_in(tallied: Tallied) -> Array:
    return tallied.grids.get(3, np.zeros(cases.SHAPE, int))


def _what_happened(sums: Array, of_all_bids: int, seats: int) -> Row:
    count, won, took = map(int, sums[:3])
    # A seat's bids in one match all win or all lose, so they count as fewer.
    together = 1 + count / (seats or 1)
    return {
        "cases": count,
        "share": ratio(count, of_all_bids),
        "share_interval": rate_interval(count, of_all_bids),
        "took_prize": took,
        "take_rate": ratio(took, count),
        "take_interval": rate_interval(took, count),
        "won": won,
        "win_rate": ratio(won, count),
        "win_interval": rate_interval(won / together, count / together),
    }


def strong_share(sums: Array, move: int) -> float | None:
    shares = sums[Measure.STRONG_SHARE]
    return ratio(int(shares[move]), int(shares.sum()))


def coachs_value(sums: Array, move: int) -> Row:
    """It is over every position that allowed the bid, so who chose it makes no difference."""
    values = values_in(sums[:, move], Measure.OFFERED)
    if values.size < FEWEST_VALUES:
        return {"value": None, "value_interval": None}
    return {"value": values.mean, "value_interval": values.interval}


def _named(row: Row) -> str:
    return f"the {name_of_bid(row['move'])}"


def _summary(commonest_first: Sequence[Row]) -> str:
    """Neither part goes by who made a bid, or by how their match went."""
    favoured = [row for row in commonest_first if row["strong_share"] >= FAVOURED]
    named = favoured[:MOST_NAMED] or commonest_first[:1]
    shares = listed(f"{_named(row)} ({percent(row['strong_share'])})" for row in named)
    lead = "most often bids" if favoured else "spreads its bids widely, led by"
    return (
        f"Strong play {lead} {shares}: the best bid depends on the hands and the piles. If in "
        f"doubt, {_safest(commonest_first)}."
    )


def _safest(rows: Sequence[Row]) -> str:
    """The bid with the best value, and those that cannot be told from it."""
    valued = [row for row in rows if row["value"] is not None]
    valued.sort(key=lambda row: -row["value"])
    safest = [row for row in valued if row["value_interval"][1] >= valued[0]["value_interval"][0]]
    named = listed(map(_named, safest[:MOST_NAMED]))
    return f"{named} are among the safest" if safest[1:] else f"{named} is the safest"


def describe(case: Case) -> str:
    bid, prize = name_of_bid(BIDS[case.move]), name_of(SITUATIONS[case.situation].prize)
    return f"bid the {bid} for the {prize}{', and took it' * case.took}."


def filters_at(steps: Sequence[Step], n: int, seat: int) -> Filters:
    """At a deal, it is about the first prize."""
    before, _, after = steps[n]
    state = before.state if before.state.prize else after.state
    return cases.situation_of(state, seat)._asdict() if state.prize else {}


EXPLORER = Explorer(
    shape=cases.SHAPE,
    cases=cases.cases,
    verdicts=cases.verdicts,
    filters={
        "prize": "A card, or JOKER for any prize with the Joker in it.",
        "standing": "By the scores as the deal began: leading, between or trailing.",
        "stage": "early (a deal’s prizes 1 to 4), middle (5 to 9) or late (10 to 13).",
    },
    case_filters={
        "card": "The card that was bid.",
        "ace": "The Ace’s call: high or low.",
        "took_prize": "true or false.",
    },
    ask=BidQuestion.of,
    answer_serializer=BidsAnswerSerializer,
    describe=describe,
    filters_at=filters_at,
    invitation="What does the club bid here, in each player’s place?",
)
