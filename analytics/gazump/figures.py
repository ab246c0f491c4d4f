"""How each card fares in Gazump."""

from math import isclose
from typing import Any

from analytics.shared.figure import Figure, Row, Totals, mean, rate, rate_gaps, ratio, total
from analytics.shared.gaps import Sample, mean_gap, rate_gap
from games.gazump.rules import Gazump
from games.gazump.turns import CARDS

DICE_TOTALS = range(2, 13)
ORDINALS = dict(enumerate(("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")))


def figures(totals: Totals) -> list[Figure]:
    return [each(totals) for each in (_wins, _time_in_hand, _pick_ups, _saves, _seats, _dice)]


def habits(own: Totals, club: Totals) -> list[Figure]:
    made, chances = own["did_gazump"], own["could_gazump"]
    figure = Figure(
        key="own-gazumps",
        question="Do they spend a 1 to save a card?",
        reading="Of the hits on their table while they held a 1, the share that they GAZUMPed.",
        columns={"move": "Move", "chances": "Chances", "made": "Made", "rate": "Share"},
        rows=[{"move": "GAZUMP", "chances": chances, "made": made, **rate(made, chances)}],
        value="rate",
        gaps=[rate_gap(made, chances, ratio(club["did_gazump"], club["could_gazump"]))],
        baseline="The club",
        if_high="{who} is quick to GAZUMP: {seen} of the time that they can, against the club’s "
        "{expected}.",
        if_low="{who} hoards their 1s, and GAZUMPs {seen} of the time that they can, against the "
        "club’s {expected}.",
        sample_size=chances,
        sample_unit="chances",
    )
    return [figure]


def _against_chance(totals: Totals, rows: list[Row], hands: str) -> dict[str, Any]:
    """The baseline for wins. One player's is scaled by how much they win, whatever they hold."""
    fair_wins = sum(totals[f"seat:{n}"] * (totals.fair_share(f"seat:{n}") or 0) for n in ORDINALS)
    skill = ratio(sum(totals[f"seat_won:{n}"] for n in ORDINALS), fair_wins) or 0
    return {
        "gaps": [rate_gap(row["wins"], row[hands], skill * (row["expected"] or 0)) for row in rows],
        "baseline": "Fair share" if isclose(skill, 1) else "At their usual rate",
    }


def _wins(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "dealt": (dealt := totals[f"dealt:{card}"]),
            "wins": (wins := totals[f"dealt_won:{card}"]),
            "expected": totals.fair_share(f"dealt:{card}"),
            **rate(wins, dealt, "win_rate"),
        }
        for card in CARDS
    ]
    return Figure(
        key="cards",
        question="Which cards win when you are dealt them?",
        reading="The share of opening hands holding the card that went on to win. A card helps or "
        "hurts only if its interval clears the fair share, which is 1 in the number of players.",
        columns={
            "card": "Card",
            "dealt": "Dealt",
            "wins": "Wins",
            "win_rate": "Win rate",
            "expected": "Fair share",
        },
        rows=rows,
        value="win_rate",
        **_against_chance(totals, rows, "dealt"),
        if_high="It helps to be dealt the {card}: those hands win {seen} of the time, where "
        "chance gives {expected}.",
        if_low="It hurts to be dealt the {card}: those hands win {seen} of the time, where "
        "chance gives {expected}.",
        sample_size=sum(totals[f"seat:{seat}"] for seat in range(Gazump.seats[-1])),
        sample_unit="opening hands",
    )


def _time_in_hand(totals: Totals) -> Figure:
    held = {card: totals.sample(f"held:{card}") for card in CARDS}
    rows = [{"card": card, **mean(rolls)} for card, rolls in held.items()]
    return Figure(
        key="time-in-hand",
        question="For how many rolls does each card stay in your hand?",
        reading="Everyone's rolls count while you hold a copy, also after picking it up again.",
        columns={"card": "Card", "count": "Dealt", "mean": "Rolls in hand"},
        rows=rows,
        value="mean",
        is_rate=False,
        gaps=[mean_gap(rolls, Sample.pooled(held.values())) for rolls in held.values()],
        baseline="All cards",
        if_high="The {card} is hard to shed: it stays in hand for {seen} rolls, and the average "
        "card for {expected}.",
        if_low="The {card} is easy to shed: it stays in hand for {seen} rolls, and the average "
        "card for {expected}.",
        sample_size=total(rows, "count"),
        sample_unit="cards dealt",
    )


def _pick_ups(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "played": (played := totals[f"played:{card}"]),
            "picked_up": (picked_up := totals[f"pick_up:{card}"]),
            **rate(picked_up, played),
        }
        for card in DICE_TOTALS
    ]
    return Figure(
        key="pick-ups",
        question="How often does a played card come back?",
        reading="The share of plays that ended in a pick-up. No roll totals 1, so a 1 is safe.",
        columns={"card": "Card", "played": "Played", "picked_up": "Picked up", "rate": "Came back"},
        rows=rows,
        value="rate",
        gaps=rate_gaps(rows, "picked_up", "played"),
        baseline="All cards",
        if_high="The {card} keeps coming back: {seen} of those played, against {expected} of all "
        "cards.",
        if_low="The {card} tends to stay down: {seen} of those played come back, against "
        "{expected} of all cards.",
        sample_size=total(rows, "played"),
        sample_unit="cards played",
    )


def _saves(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            "saved": (saved := totals[f"gazump:{card}"]),
            "hits": (hits := saved + totals[f"pick_up:{card}"]),
            "saved_and_won": totals[f"gazump_won:{card}"],
            **rate(saved, hits),
        }
        for card in DICE_TOTALS
    ]
    return Figure(
        key="gazumps",
        question="Which cards did GAZUMPs save?",
        reading="Of the hits on a card on a table, the share in which a 1 kept it there.",
        columns={
            "card": "Card",
            "hits": "Hit",
            "saved": "Saved",
            "saved_and_won": "Then won",
            "rate": "Share saved",
        },
        rows=rows,
        value="rate",
        gaps=rate_gaps(rows, "saved", "hits"),
        baseline="All cards",
        if_high="GAZUMPs favour the {card}: {seen} of its hits are saved, against {expected} for "
        "all cards.",
        if_low="GAZUMPs neglect the {card}: {seen} of its hits are saved, against {expected} for "
        "all cards.",
        sample_size=total(rows, "hits"),
        sample_unit="hits",
    )


def _seats(totals: Totals) -> Figure:
    rows = [
        {
            "seat": seat,
            "played": (played := totals[f"seat:{seat}"]),
            "wins": (wins := totals[f"seat_won:{seat}"]),
            "expected": totals.fair_share(f"seat:{seat}"),
            **rate(wins, played, "win_rate"),
        }
        for seat in range(max(totals.by_size, default=0))
    ]
    return Figure(
        key="seats",
        question="Does it pay to roll first?",
        reading="How often each seat wins. Seat 0 rolls first. Later seats exist only at bigger "
        "tables, so compare each with its own fair share, or choose one number of players.",
        columns={
            "seat": "Seat",
            "played": "Played",
            "wins": "Wins",
            "win_rate": "Win rate",
            "expected": "Fair share",
        },
        rows=rows,
        value="win_rate",
        **_against_chance(totals, rows, "played"),
        names=ORDINALS,
        ticks=ORDINALS,
        if_high="It pays to roll {seat}: that seat wins {seen}, where chance gives {expected}.",
        if_low="It costs to roll {seat}: that seat wins {seen}, where chance gives {expected}.",
        sample_size=total(rows, "played"),
        sample_unit="opening hands",
    )


def _dice(totals: Totals) -> Figure:
    rolls = sum(totals[f"rolled:{each}"] for each in DICE_TOTALS)
    rows = [
        {
            "total": each,
            "rolled": (rolled := totals[f"rolled:{each}"]),
            "expected": (6 - abs(each - 7)) / 36,
            **rate(rolled, rolls),
        }
        for each in DICE_TOTALS
    ]
    return Figure(
        key="dice",
        question="Are the dice fair?",
        reading="Each total's share of the rolls. With fair dice, about one interval in twenty "
        "still misses the true odds.",
        columns={"total": "Total", "rolled": "Rolled", "rate": "Share", "expected": "True odds"},
        rows=rows,
        value="rate",
        gaps=[rate_gap(row["rolled"], rolls, row["expected"]) for row in rows],
        baseline="True odds",
        if_high="{who} has rolled {total} oddly often: in {seen} of rolls, where fair dice give "
        "{expected}.",
        if_low="{who} has rolled {total} oddly seldom: in {seen} of rolls, where fair dice give "
        "{expected}.",
        if_quiet="The dice are fair",
        sample_size=rolls,
        sample_unit="rolls",
    )
