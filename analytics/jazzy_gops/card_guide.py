"""The page of a card of Jazzy Gops, as a bid and as a prize."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analytics.jazzy_gops.cases import BIDS, prizes_taken, strong_grid
from analytics.jazzy_gops.explorer import BidQuestion, coachs_value, grid_in, strong_share
from analytics.shared.cases import Measure, values_in
from analytics.shared.explorer import CardGuide, Moment, Tallied, Use
from analytics.shared.figure import Figure, Row, total
from analytics.shared.percentages import percent
from games.jazzy_gops.cards import JOKER, NAMES, PRIZES, name_of, name_of_bid
from games.rules.record import Step

READING = (
    "These are from matches to 100 between strong bots. The coach’s value is what the bid does to "
    "a chance to win, if it is made regardless of the piles."
)


def _moves_with(card: str) -> list[int]:
    return [move for move, bid in enumerate(BIDS) if bid["card"] == card][::-1]


def figures(card: str, tallied: Tallied) -> list[Figure]:
    """Strong play hardly ever calls an Ace low, so only the high one is charted."""
    return [
        *(_as_a_bid(move, tallied) for move in _moves_with(card)[:1]),
        _as_a_prize(card, tallied),
    ]


def _row(prize: str, move: int, tallied: Tallied) -> Row:
    question = BidQuestion(prize=prize)
    strong = question.sums(strong_grid())
    return {
        "prize": prize,
        "bid": name_of_bid(BIDS[move]),
        "bids": int(question.sums(grid_in(tallied))[Measure.CASES, move]),
        "strong_share": strong_share(strong, move),
        "value": coachs_value(strong, move)["value"],
        "interval": None,
        "filters": {"bids": {"prize": prize, **BIDS[move]}},
    }


def _of_bids(key: str, question: str, label: str, rows: list[Row]) -> Figure:
    columns = {label: label.title(), "strong_share": "Strong play bids it"}
    return Figure(
        key=key,
        question=question,
        reading=READING,
        columns=columns | {"value": "Coach’s value", "bids": "Times bid here"},
        rows=rows,
        value="strong_share",
        names=NAMES,
        sample_size=total(rows, "bids"),
        sample_unit="bids",
    )


def _as_a_bid(move: int, tallied: Tallied) -> Figure:
    name, rows = name_of_bid(BIDS[move]), [_row(prize, move, tallied) for prize in PRIZES]
    question = f"For which prizes does strong play bid the {name}?"
    figure = _of_bids("as-a-bid", question, "prize", rows)
    least, most = figure.extremes
    return replace(
        figure,
        lesson=f"Strong play bids the {name} most for the {figure.name_in(most)}: it makes up "
        f"{percent(most['strong_share'])} of the bids for that prize, and "
        f"{percent(least['strong_share'])} of those for the {figure.name_in(least)}.",
    )


def _as_a_prize(card: str, tallied: Tallied) -> Figure:
    name, rows = name_of(card), [_row(card, move, tallied) for move in range(len(BIDS))]
    figure = _of_bids("as-a-prize", f"What does strong play bid for the {name}?", "bid", rows)
    least, most = figure.extremes
    return replace(
        figure,
        lesson=f"As a prize, the {name} most often draws the {most['bid']}: that is "
        f"{percent(most['strong_share'])} of strong play’s bids for it. The rarest is the "
        f"{least['bid']}.",
    )


def use(card: str, tallied: Tallied) -> Use:
    """Nobody bids the Joker, so it goes by the bids for it."""
    if card == JOKER:
        sums, filters = BidQuestion(prize=card).sums(grid_in(tallied)), {"prize": card}
    else:
        sums, filters = BidQuestion().sums(grid_in(tallied))[:, _moves_with(card)], {"card": card}
    return Use(values_in(sums.sum(axis=1), Measure.CHOSEN), int(sums[Measure.CASES].sum()), filters)


def moments(
    steps: Sequence[Step], chances: Sequence[Sequence[float]]
) -> Iterator[tuple[str, Moment]]:
    for n, shown in prizes_taken(steps):
        before, bid, _ = steps[n]
        swing = chances[shown][bid["seat"]] - chances[shown - 1][bid["seat"]]
        for card in (bid["card"], *before.state.prize):
            yield card, Moment(swing, shown, bid["seat"])


CARD_GUIDE = CardGuide(
    cards=PRIZES,
    names=NAMES,
    suit="diamonds",
    spread_reading="How often each card takes the prize when it is bid. The Joker is only a "
    "prize, so it shows its winning bid, out of 14.",
    figures=figures,
    questions=lambda card: {f"What should I bid for the {name_of(card)}?": {"prize": card}},
    use=use,
    use_reading="This is what each such bid of theirs did to their chance to win, by the coach’s "
    "reckoning. Strong play scores 0, so most players are below it.",
    moments=moments,
)
