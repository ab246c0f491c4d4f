from collections.abc import Sequence

from analytics.shared.figure import Figure, share, total
from analytics.shared.protocol import Steps
from analytics.shared.totals import CountsAt, Totals
from games.stick_or_swap.rules import CARDS


def count(steps: Steps, ranks: Sequence[int], at: CountsAt) -> None:
    for counts, card, rank in zip(at(0), steps[0].after.state.hands, ranks, strict=True):
        counts.update({f"dealt:{card}": 1, f"won:{card}": int(rank == 1)})


def figures(totals: Totals) -> list[Figure]:
    rows = [
        {"card": card, **share(totals, dealt=f"dealt:{card}", wins=f"won:{card}")} for card in CARDS
    ]
    figure = Figure(
        key="cards",
        question="Which card is best to be dealt?",
        reading="Of the players who were dealt the card, the share that won.",
        columns={"card": "Card", "dealt": "Dealt", "wins": "Wins", "rate": "Win rate"},
        rows=rows,
        value="rate",
        sample_size=total(rows, "dealt"),
        sample_unit="hands",
    )
    return [figure]
