"""How Gazump goes under strong play, in a sentence for each figure."""

from pathlib import Path

from analytics.shared.figure import Figure, total
from analytics.shared.percentages import percent
from analytics.shared.strong_play import StrongPlay
from games.rules.words import a


def _wins(figure: Figure) -> str:
    worst, best = figure.extremes
    return (
        f"{a(worst['card']).capitalize()} in your opening hand hurts most: such hands win "
        f"{worst['win_rate']:.0%} of the time, where a fair share is {worst['expected']:.0%}. "
        f"Hands with {a(best['card'])} do best, at {best['win_rate']:.0%}."
    )


def _time_in_hand(figure: Figure) -> str:
    easiest, hardest = figure.extremes
    return (
        f"The {hardest['card']} is the hardest card to shed: it stays in hand for "
        f"{hardest['mean']:.0f} rolls, and the {easiest['card']} for {easiest['mean']:.0f}."
    )


def _pick_ups(figure: Figure) -> str:
    safest, riskiest = figure.extremes
    return (
        f"The {riskiest['card']} comes back most: {riskiest['rate']:.0%} of those played are "
        f"picked up again, against {percent(safest['rate'])} for the {safest['card']}."
    )


def _saves(figure: Figure) -> str:
    least, most = figure.extremes
    saved = total(figure.rows, "saved") / total(figure.rows, "hits")
    return (
        f"A GAZUMP stops {saved:.0%} of hits: from {least['rate']:.0%} of those on the "
        f"{least['card']} to {most['rate']:.0%} of those on the {most['card']}."
    )


def _seats(figure: Figure) -> str:
    first, *_, last = figure.rows
    return (
        f"The first to roll wins {first['win_rate']:.1%} of the time: the last wins "
        f"{last['win_rate']:.1%}, and a fair share is {first['expected']:.1%}."
    )


STRONG_PLAY = StrongPlay(
    file=Path(__file__).with_name("strong_play.json"),
    lessons={
        "cards": _wins,
        "time-in-hand": _time_in_hand,
        "pick-ups": _pick_ups,
        "gazumps": _saves,
        "seats": _seats,
    },
    by_position=False,
)
