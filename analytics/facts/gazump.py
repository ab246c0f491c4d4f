"""How each card fares in Gazump."""

from collections import Counter
from collections.abc import Sequence

from analytics.facts.protocol import GameFacts
from analytics.figures import Figure, Totals, observe, rate, total
from games.rules.gazump.game import Gazump
from games.rules.gazump.turns import CARDS
from games.rules.record import Step

DICE_TOTALS = range(2, 13)


class GazumpFacts(GameFacts):
    # Nearly all luck: a narrow spread keeps a lucky run from looking like skill.
    skill_spread = 40

    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        seats: list[Counter[str]] = [Counter() for _ in ranks]
        rolls_by_hands: Counter[tuple[tuple[int, ...], ...]] = Counter()
        dealt: list[list[int]] = []
        for before, event, _ in steps:
            kind = event["type"]
            if kind == "deal":
                dealt = event["hands"]
                continue
            counts = seats[event["seat"]]
            if kind == "roll":
                counts[f"rolled:{sum(event['dice'])}"] += 1
                rolls_by_hands[before.state.hands] += 1
            elif kind == "play":
                for card in event["cards"]:
                    counts[f"played:{card}"] += 1
            elif kind in ("pick_up", "gazump"):
                counts[f"{kind}:{event['card']}"] += 1
                if kind == "gazump":
                    counts[f"gazump_won:{event['card']}"] += ranks[event["seat"]] == 1
        for seat, hand in enumerate(dealt):
            counts, won = seats[seat], ranks[seat] == 1
            counts.update({f"seat:{seat}": 1, f"seat_won:{seat}": won})
            for card in set(hand):
                counts.update({f"dealt:{card}": 1, f"dealt_won:{card}": won})
                held = sum(rolls for hands, rolls in rolls_by_hands.items() if card in hands[seat])
                observe(counts, f"held:{card}", held)
        return seats

    def figures(self, totals: Totals) -> list[Figure]:
        return [each(totals) for each in (_wins, _time_in_hand, _pick_ups, _saves, _seats, _dice)]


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
        baseline="expected",
        sample_size=sum(totals[f"seat:{seat}"] for seat in range(Gazump.seats[-1])),
        sample_unit="opening hands",
    )


def _time_in_hand(totals: Totals) -> Figure:
    rows = [{"card": card, **totals.mean(f"held:{card}")} for card in CARDS]
    return Figure(
        key="time-in-hand",
        question="For how many rolls does each card stay in your hand?",
        reading="Everyone's rolls count while you hold a copy, also after picking it up again.",
        columns={"card": "Card", "count": "Dealt", "mean": "Rolls in hand"},
        rows=rows,
        value="mean",
        is_rate=False,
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
        baseline="expected",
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
        baseline="expected",
        sample_size=rolls,
        sample_unit="rolls",
    )
