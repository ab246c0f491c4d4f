"""How each card fares in Gazump."""

from analytics.gazump import choices
from analytics.shared.figure import Figure, Row, counted, observed, share, total, with_shares
from analytics.shared.gaps import MORE_FALSE_ALARMS, rate_gap
from analytics.shared.totals import Totals
from games.gazump.rules import Gazump
from games.gazump.turns import CARDS

DICE_TOTALS = range(2, 13)
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def figures(totals: Totals) -> list[Figure]:
    made = (_wins, _time_in_hand, _pick_ups, _saves, _seats, _dice, choices.figure)
    return [each(totals) for each in made]


def habits(own: Totals) -> list[Figure]:
    row = {"move": "GAZUMP", **share(own, chances="could_gazump", made="did_gazump")}
    figure = Figure(
        key="own-gazumps",
        question="Do they spend a 1 to save a card?",
        reading="Of the hits on their table while they held a 1, the share that they GAZUMPed.",
        columns={"move": "Move", "chances": "Chances", "made": "Made", "rate": "Share"},
        rows=[row],
        value="rate",
        false_alarms=MORE_FALSE_ALARMS,
        subject="share of chances to GAZUMP that were taken",
        if_high="{who} is quick to GAZUMP: {seen} of the time that they can, against the club’s "
        "{expected}.",
        if_low="{who} hoards their 1s, and GAZUMPs {seen} of the time that they can, against the "
        "club’s {expected}.",
        sample_size=row["chances"],
        sample_unit="chances",
    )
    return [figure]


def _wins(totals: Totals) -> Figure:
    rows = [
        {
            "card": card,
            **share(totals, "win_rate", dealt=f"dealt:{card}", wins=f"dealt_won:{card}"),
            "expected": totals.fair_share(f"dealt:{card}"),
        }
        for card in CARDS
    ]
    return Figure(
        key="cards",
        question="Which cards win when you are dealt them?",
        reading="The share of opening hands holding the card that went on to win. The fair share "
        "is 1 in the number of players.",
        columns={
            "card": "Card",
            "dealt": "Dealt",
            "wins": "Wins",
            "win_rate": "Win rate",
            "expected": "Fair share",
        },
        rows=rows,
        value="win_rate",
        subject="Opening hands that hold it win",
        rises_with_skill=True,
        if_high="{who} does well when dealt the {card}: those hands win {seen} of the time, where "
        "strong play suggests {expected}.",
        if_low="{who} does badly when dealt the {card}: those hands win {seen} of the time, where "
        "strong play suggests {expected}.",
        sample_size=sum(totals[f"seat:{seat}"] for seat in range(Gazump.seats[-1])),
        sample_unit="opening hands",
    )


def _time_in_hand(totals: Totals) -> Figure:
    rows = [{"card": card, **observed(totals, f"held:{card}")} for card in CARDS]
    return Figure(
        key="time-in-hand",
        question="For how many rolls does each card stay in your hand?",
        reading="Everyone's rolls count while you hold a copy, also after picking it up again.",
        columns={"card": "Card", "count": "Dealt", "mean": "Rolls in hand"},
        rows=rows,
        value="mean",
        is_rate=False,
        subject="Rolls for which it stays in hand",
        # In a long match, every copy is held for long.
        dispersion=3,
        if_high="{who} is slow to shed the {card}: it stays in hand for {seen} rolls, and in "
        "strong play for {expected}.",
        if_low="{who} is quick to shed the {card}: it stays in hand for {seen} rolls, and in "
        "strong play for {expected}.",
        sample_size=total(rows, "count"),
        sample_unit="cards dealt",
    )


def _pick_ups(totals: Totals) -> Figure:
    rows = [
        {"card": card, **share(totals, played=f"played:{card}", picked_up=f"pick_up:{card}")}
        for card in DICE_TOTALS
    ]
    return Figure(
        key="pick-ups",
        question="How often does a played card come back?",
        reading="The share of plays that ended in a pick-up. No roll totals 1, so a 1 is safe.",
        columns={"card": "Card", "played": "Played", "picked_up": "Picked up", "rate": "Came back"},
        rows=rows,
        value="rate",
        subject="Once played, it comes back",
        # In a long match, the same card comes back again and again.
        dispersion=2,
        if_high="{who} picks the {card} up often: {seen} of those played come back, and in strong "
        "play {expected}.",
        if_low="{who} seldom picks the {card} up: {seen} of those played come back, and in strong "
        "play {expected}.",
        sample_size=total(rows, "played"),
        sample_unit="cards played",
    )


def _saves(totals: Totals) -> Figure:
    def row(card: int) -> Row:
        saved, won = f"gazump:{card}", f"gazump_won:{card}"
        hits = [saved, f"pick_up:{card}"]
        return {"card": card, **share(totals, hits=hits, saved=saved, saved_and_won=won)}

    rows = list(map(row, DICE_TOTALS))
    return Figure(
        key="gazumps",
        question="Which cards do GAZUMPs save?",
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
        subject="When it is hit, a GAZUMP saves it",
        if_high="{who} often saves the {card}: {seen} of its hits are saved, and in strong "
        "play {expected}.",
        if_low="{who} seldom saves the {card}: {seen} of its hits are saved, and in strong "
        "play {expected}.",
        sample_size=total(rows, "hits"),
        sample_unit="hits",
    )


def _seats(totals: Totals) -> Figure:
    rows = [
        {
            "seat": seat,
            "rolls": ORDINALS[seat],
            **share(totals, "win_rate", played=f"seat:{seat}", wins=f"seat_won:{seat}"),
            "expected": totals.fair_share(f"seat:{seat}"),
        }
        for seat in range(max(totals.by_size, default=0))
    ]
    return Figure(
        key="seats",
        question="Does it pay to roll first?",
        reading="How often each seat wins. Seats count from 0, which rolls first. Later seats "
        "exist only at bigger tables, so each has its own fair share.",
        columns={
            "seat": "Seat",
            "rolls": "Rolls",
            "played": "Played",
            "wins": "Wins",
            "win_rate": "Win rate",
            "expected": "Fair share",
        },
        rows=rows,
        value="win_rate",
        along="rolls",
        rises_with_skill=True,
        if_high="{who} does well when rolling {rolls}: that seat wins {seen} of the time, where "
        "strong play suggests {expected}.",
        if_low="{who} does badly when rolling {rolls}: that seat wins {seen} of the time, where "
        "strong play suggests {expected}.",
        sample_size=total(rows, "played"),
        sample_unit="opening hands",
    )


def _dice(totals: Totals) -> Figure:
    rolled = [
        {"total": n, **counted(totals, rolled=f"rolled:{n}"), "expected": (6 - abs(n - 7)) / 36}
        for n in DICE_TOTALS
    ]
    rows, rolls = with_shares(rolled, "rolled"), total(rolled, "rolled")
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
        false_alarms=MORE_FALSE_ALARMS,
        if_high="{who} has rolled {total} oddly often: in {seen} of rolls, where fair dice give "
        "{expected}.",
        if_low="{who} has rolled {total} oddly seldom: in {seen} of rolls, where fair dice give "
        "{expected}.",
        if_quiet="The dice are fair",
        sample_size=rolls,
        sample_unit="rolls",
    )
