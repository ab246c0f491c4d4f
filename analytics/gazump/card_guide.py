"""The page of a card of Gazump, as a card in hand."""

from collections.abc import Iterator, Sequence

from analytics.gazump import hands
from analytics.gazump.explorer import HandQuestion
from analytics.shared.explorer import CardGuide, Moment, Tallied, Use
from analytics.shared.figure import Figure, Row, total
from analytics.shared.gaps import Sample
from analytics.shared.percentages import percent
from games.gazump.turns import CARDS, GAZUMP_CARD
from games.rules.record import Step
from games.rules.words import a

COPIES = {"0": 0, "1+": 1, "2+": 2, "3+": 3}


def figures(card: int, tallied: Tallied) -> list[Figure]:
    return [_copies(card, tallied), _partners(card, tallied)]


def _row(question: HandQuestion, tallied: Tallied) -> Row:
    own = question.in_the_club(tallied, [tallied.table])
    filters = {**question.filters, "players": str(tallied.table)}
    return {
        "chance": question.chance(tallied.table),
        "interval": None,
        "dealt": own["cases"],
        "wins": own["won"],
        "filters": {"dealt": filters, "wins": {**filters, "won": "true"}},
    }


def _of_hands(key: str, question: str, lesson: str, heading: str, rows: list[Row]) -> Figure:
    return Figure(
        key=key,
        question=question,
        lesson=lesson,
        reading="The chance is under strong play. Beside it are the club’s hands at such a table.",
        columns={"held": heading, "chance": "Chance to win", "dealt": "Dealt", "wins": "Wins"},
        rows=rows,
        value="chance",
        sample_size=total(rows, "dealt"),
        sample_unit="opening hands",
    )


def _copies(card: int, tallied: Tallied) -> Figure:
    rows = [
        {"held": label, **_row(HandQuestion((card,) * n, () if n else (card,)), tallied)}
        for label, n in COPIES.items()
    ]
    none, some, more, _ = (row["chance"] for row in rows)
    effect = "helps" if some > none else "hurts"
    lesson = (
        f"{a(card).capitalize()} {'hardly matters' if abs(some - none) < 0.01 else effect}: at a "
        f"table of {tallied.table}, hands with none win {percent(none)} of the time, with one or "
        f"more {percent(some)}, and with two or more {percent(more)}."
    )
    return _of_hands("copies", f"How many {card}s is it good to hold?", lesson, "Copies", rows)


def _partners(card: int, tallied: Tallied) -> Figure:
    others = [other for other in CARDS if other != card]
    rows = [{"held": o, **_row(HandQuestion((card,)).plus(o), tallied)} for o in others]
    worst, *_, best = sorted(rows, key=lambda row: row["chance"])
    lesson = (
        f"It does best beside {a(best['held'])}: at a table of {tallied.table} such hands win "
        f"{percent(best['chance'])} of the time, and beside {a(worst['held'])} only "
        f"{percent(worst['chance'])}."
    )
    return _of_hands("partners", f"What goes well with {a(card)}?", lesson, "Beside", rows)


def use(card: int, tallied: Tallied) -> Use:
    """Each hand's value is its result, 0 or 1, less its chance."""
    question, samples = HandQuestion((card,)), []
    for size, grid in tallied.grids.items():
        (dealt, won), chance = grid[:, question.fitting, 0], hands.chances(size)[question.fitting]
        squares = won @ (1 - chance) ** 2 + (dealt - won) @ chance**2
        samples.append(Sample(int(dealt.sum()), float(won.sum() - dealt @ chance), float(squares)))
    values = Sample.pooled(samples)
    return Use(values, values.size, {"with": str(card)})


def moments(
    steps: Sequence[Step], chances: Sequence[Sequence[float]]
) -> Iterator[tuple[int, Moment]]:
    """The roll is what changes the chances, so a play is measured from before it."""
    rolled = 0
    for n, (_, event, _) in enumerate(steps):
        if event["type"] == "roll":
            rolled = n
        elif event["type"] in ("play", "gazump"):
            swing = chances[n][event["seat"]] - chances[rolled - 1][event["seat"]]
            for card in event.get("cards", [GAZUMP_CARD]):
                yield card, Moment(swing, n, event["seat"])


CARD_GUIDE = CardGuide(
    cards=CARDS,
    names={},
    suit="",
    spread_reading="How often an opening hand that holds each card goes on to win.",
    figures=figures,
    questions=lambda card: {f"Which hands with {a(card)} are good?": {"with": str(card)}},
    use=use,
    use_reading="This is how often they won when dealt it, less "
    "strong play’s chance with those hands.",
    moments=moments,
)
