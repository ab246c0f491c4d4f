"""How Jazzy Gops goes under strong play, in a sentence for each figure."""

from pathlib import Path

from analytics.shared.figure import Figure, total
from analytics.shared.strong_play import StrongPlay


def _takes(figure: Figure) -> str:
    least, most = figure.extremes
    return (
        f"No bid is sure of the prize: the {figure.name_in(most)} takes it most often, "
        f"{most['take_rate']:.0%} of the time, and even the {figure.name_in(least)} takes it "
        f"{least['take_rate']:.0%} of the time."
    )


def _odd_ones_out(figure: Figure) -> str:
    share = total(figure.rows, "odd_one_out") / figure.sample_size
    return (
        f"Ties give the low cards a chance: {share:.0%} of all prizes go to the odd one out, "
        "because the other two bid alike."
    )


def _bids_by_prize(figure: Figure) -> str:
    _, most = figure.extremes
    return (
        f"No prize has a set price: the commonest pairing is the {figure.name_in(most)} bid for "
        f"the {figure.name_in(most, 'prize')}, and that is {most['rate']:.0%} of the bids for it."
    )


def _costs(figure: Figure) -> str:
    cheapest, dearest = figure.extremes
    return (
        f"The {figure.name_in(dearest)} is the dearest prize: its winning bid averages "
        f"{dearest['mean']:.1f} out of 14, and the {figure.name_in(cheapest)}’s "
        f"{cheapest['mean']:.1f}."
    )


def _worths(figure: Figure) -> str:
    worth = {row["prize"]: row["mean"] for row in figure.rows}
    return (
        f"A King is worth far more than a Jack: {worth['K']:.1f} points on average, against "
        f"{worth['J']:.1f}. The Joker itself averages {worth['JOKER']:.1f}."
    )


def _aces(figure: Figure) -> str:
    high, low = figure.rows
    return (
        f"Strong play calls {high['bids'] / figure.sample_size:.0%} of its Aces high: those take "
        f"the prize {high['take_rate']:.0%} of the time, and the low ones {low['take_rate']:.0%}."
    )


def _ways_to_win(figure: Figure) -> str:
    most, fewest, _ = figure.rows
    return (
        f"The fewest points can win too: {most['rate']:.0%} of winners have the most in the last "
        f"deal, and {fewest['rate']:.0%} the fewest."
    )


STRONG_PLAY = StrongPlay(
    file=Path(__file__).with_name("strong_play.json"),
    lessons={
        "cards": _takes,
        "how-taken": _odd_ones_out,
        "bids-by-prize": _bids_by_prize,
        "prize-costs": _costs,
        "prize-worths": _worths,
        "aces": _aces,
        "ways-to-win": _ways_to_win,
    },
    by_position=True,
)
