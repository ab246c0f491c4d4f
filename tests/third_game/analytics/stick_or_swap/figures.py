from collections import Counter
from collections.abc import Sequence

from analytics.shared.figure import Figure, rate, total
from analytics.shared.protocol import Steps
from analytics.shared.totals import Totals
from games.stick_or_swap.rules import CARDS


def count(steps: Steps, ranks: Sequence[int]) -> list[Counter[str]]:
    dealt = zip(steps[0].after.state.hands, ranks, strict=True)
    return [Counter({f"dealt:{card}": 1, f"won:{card}": int(rank == 1)}) for card, rank in dealt]


def figures(totals: Totals) -> list[Figure]:
    counts = [(card, totals[f"dealt:{card}"], totals[f"won:{card}"]) for card in CARDS]
    rows = [{"card": card, "dealt": n, "wins": won, **rate(won, n)} for card, n, won in counts]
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
