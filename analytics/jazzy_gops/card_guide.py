"""The page of a card of Jazzy Gops, as a bid and as a prize."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analytics.jazzy_gops.cases import BIDS, prizes_taken
from analytics.jazzy_gops.explorer import BidQuestion, grid_in, what_the_coach_says
from analytics.shared.cases import Measure, values_in
from analytics.shared.explorer import CardGuide, Filters, Moment, Tallied
from analytics.shared.figure import Figure, Row
from analytics.shared.gaps import Sample
from analytics.shared.percentages import percent
from games.jazzy_gops.cards import JOKER, NAMES, PRIZES, name_of, name_of_bid
from games.rules.record import Step

VALUE = (
    "The coach’s value is the chance to win, less that of strong play’s mix, over every position "
    "that allowed the bid. Where the club has few, the positions are from matches of strong bots."
)


def _moves_with(card: str) -> list[int]:
    return [move for move, bid in enumerate(BIDS) if bid["card"] == card][::-1]


def figures(card: str, tallied: Tallied) -> list[Figure]:
    return [*(_as_a_bid(move, tallied) for move in _moves_with(card)), _as_a_prize(card, tallied)]


def _row(prize: str, move: int, tallied: Tallied) -> Row:
    question = BidQuestion(prize=prize)
    said = what_the_coach_says(question.judged(tallied)[0], move)
    return {
        "prize": prize,
        "bid": name_of_bid(BIDS[move]),
        "bids": int(question.sums(grid_in(tallied))[Measure.CASES, move]),
        "strong_share": said["strong_share"],
        "value": said["value"],
        "interval": said["value_interval"],
        "filters": {"prize": prize, **BIDS[move]},
    }


def _valued(key: str, question: str, label: str, rows: list[Row]) -> Figure:
    columns = {label: label.title(), "bids": "Times bid", "strong_share": "Strong play’s share"}
    return Figure(
        key=key,
        question=question,
        reading=VALUE,
        columns=columns | {"value": "Coach’s value"},
        rows=rows,
        value="value",
        names=NAMES,
        sample_size=sum(row["bids"] for row in rows),
        sample_unit="bids",
    )


def _as_a_bid(move: int, tallied: Tallied) -> Figure:
    name, rows = name_of_bid(BIDS[move]), [_row(prize, move, tallied) for prize in PRIZES]
    key = "-".join(["as-a-bid", *filter(None, [BIDS[move].get("ace")])])
    figure = _valued(key, f"For which prize is the {name} best bid?", "prize", rows)
    worst, best = figure.extremes
    return replace(
        figure,
        lesson=f"The {name} is best bid for the {figure.name_in(best)}: spent on the "
        f"{figure.name_in(worst)}, it gives up {percent(best['value'] - worst['value'], 1)} "
        "of a win more.",
    )


def _as_a_prize(card: str, tallied: Tallied) -> Figure:
    rows = [_row(card, move, tallied) for move in range(len(BIDS))]
    figure = _valued("as-a-prize", f"What is best bid for the {name_of(card)}?", "bid", rows)
    worst, best = figure.extremes
    return replace(
        figure,
        lesson=f"As a prize, the {name_of(card)} is best met with the {best['bid']}: the "
        f"{worst['bid']} gives up {percent(best['value'] - worst['value'], 1)} of a win more.",
    )


def use(card: str, tallied: Tallied) -> tuple[Sample, Filters]:
    """Nobody bids the Joker, so it goes by the bids for it."""
    if card == JOKER:
        sums, filters = BidQuestion(prize=card).sums(grid_in(tallied)), {"prize": card}
    else:
        sums, filters = BidQuestion().sums(grid_in(tallied))[:, _moves_with(card)], {"card": card}
    return values_in(sums.sum(axis=1), Measure.CHOSEN), filters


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
    use_reading="By the coach’s value of each such bid that they chose, against strong play’s.",
    moments=moments,
)
