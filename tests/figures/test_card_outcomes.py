"""Every figure, under every filter, against a naive count that shares no code with the product."""

import csv
import io
from collections import Counter, defaultdict
from datetime import date
from operator import itemgetter
from statistics import mean

import pytest

from analytics.shared.figure import mean as mean_row
from analytics.shared.totals import Totals, observe
from games.clubs.services.seasons import set_season
from games.rules.record import verdict
from tests.figures.helpers import GAMES, analysed, table
from tests.pages import words
from tests.people import problem
from tests.records import season_of, simulated

pytestmark = pytest.mark.django_db

FILTERS = {
    "": lambda record, seat: True,
    "player=DI": lambda record, seat: record["players"][seat] == "di",
    "players=3&season=January&player=ada": lambda record, seat: (
        len(record["players"]) == 3
        and record["finished_at"] < "2024-02"
        and record["players"][seat] == "ada"
    ),
}
RANKS = ["Alow", *"23456789", "10", *"JQK", "Ahigh"]


@pytest.fixture
def january(club, ada):
    set_season(ada.player, "oak", "January", date(2024, 1, 1), date(2024, 1, 31))


def column(figure, name):
    """By label, leaving out the empty rows."""
    label = next(iter(figure["columns"]))
    return {row[label]: row[name] for row in figure["rows"] if row[name]}


def means(samples):
    return pytest.approx({key: mean(values) for key, values in samples.items() if any(values)})


def test_gazump(club, ada, january):
    records = analysed(club, season_of("gazump", 50))
    for query, keep in FILTERS.items():
        counts, held = defaultdict(Counter), defaultdict(list)
        for record in records:
            for seat, rank in enumerate(verdict(record)["ranks"]):
                if keep(record, seat):
                    count_gazump_seat(record["events"], seat, rank == 1, counts, held)
        figures = {each["key"]: each for each in table(ada, "figures", "gazump", query=query)}
        counts["play"].pop(1, None)
        assert column(figures["cards"], "wins") == +counts["dealt_won"]
        assert column(figures["time-in-hand"], "mean") == means(held)
        assert column(figures["pick-ups"], "played") == counts["play"]
        assert column(figures["pick-ups"], "picked_up") == counts["pick_up"]
        assert column(figures["gazumps"], "saved") == counts["gazump"]
        assert column(figures["gazumps"], "hits") == counts["gazump"] + counts["pick_up"]
        assert column(figures["gazumps"], "saved_and_won") == +counts["gazump_won"]
        assert column(figures["seats"], "played") == counts["seat"]
        assert column(figures["seats"], "wins") == +counts["seat_won"]
        assert column(figures["dice"], "rolled") == counts["roll"]
        assert figures["dice"]["sample_size"] == counts["roll"].total() > 0
        assert sum(column(figures["dice"], "expected").values()) == pytest.approx(1)


def count_gazump_seat(events, seat, won, counts, held):
    hand = list(events[0]["hands"][seat])
    rolls = dict.fromkeys(hand, 0)
    counts["seat"][seat] += 1
    counts["seat_won"][seat] += won
    counts["dealt_won"].update(set(hand) if won else ())
    for event in events[1:]:
        kind = event["type"]
        if kind == "roll":
            rolls = {card: count + (card in hand) for card, count in rolls.items()}
        if event["seat"] != seat or kind == "pass":
            continue
        cards = [sum(event["dice"])] if kind == "roll" else event.get("cards") or [event["card"]]
        counts[kind].update(cards)
        counts[f"{kind}_won"].update(cards if won else ())
        hand += cards if kind == "pick_up" else []
        for card in {"play": cards, "gazump": [1]}.get(kind, []):
            hand.remove(card)
    for card, count in rolls.items():
        held[card].append(count)


def test_jazzy_gops(club, ada, january):
    names = ["di", "ada", "bo"]
    records = season_of("jazzy_gops", 40) + [
        simulated(
            "jazzy_gops", names, seed, {"target": 60, "joker": joker}, finished_at="2024-01-09"
        )
        for seed, joker in enumerate(["alone", "rides"] * 8)
    ]
    analysed(club, records)
    for query, keep in FILTERS.items():
        counts, samples = defaultdict(Counter), defaultdict(lambda: defaultdict(list))
        for record in records:
            count_jazzy_gops(
                record, [seat for seat in range(3) if keep(record, seat)], counts, samples
            )
        figures = {each["key"]: each for each in table(ada, "figures", "jazzy_gops", query=query)}
        cells = figures["bids-by-prize"]["rows"]
        assert {(c["prize"], c["card"]): c["bids"] for c in cells if c["bids"]} == counts["bid"]
        assert column(figures["cards"], "taken") == counts["highest"] + counts["odd"]
        assert column(figures["how-taken"], "highest") == counts["highest"]
        assert column(figures["how-taken"], "odd_one_out") == counts["odd"]
        assert column(figures["prize-costs"], "mean") == means(samples["cost"])
        assert column(figures["prize-worths"], "mean") == means(samples["worth"])
        assert column(figures["aces"], "bids") == counts["ace"]
        assert column(figures["aces"], "taken") == counts["ace_took"]
        assert column(figures["ways-to-win"], "wins") == counts["won"] != {}


def deals_of(record):
    """Each deal's stack, and its tricks as lists of three bids in seat order."""
    events = record["events"]
    starts = [n for n, event in enumerate(events) if event["type"] == "deal"]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        threes = (events[first : first + 3] for first in range(start + 1, end, 3))
        yield events[start]["prizes"], [sorted(bids, key=lambda b: b["seat"]) for bids in threes]


def count_jazzy_gops(record, seats, counts, samples):
    for stack, tricks in deals_of(record):
        under = [*stack, None][stack.index("JOKER") + 1]
        rides = record["options"]["joker"] == "rides"
        prizes = [card for card in stack if not (rides and card == under)][:13]
        copied = under if rides or under in prizes else None
        piles, settled, ties = [[], [], []], 0, 0
        for bids in tricks:
            prize, calls = prizes[settled], [bid["card"] + bid.get("ace", "") for bid in bids]
            counts["bid"].update((prize, bids[seat]["card"]) for seat in seats)
            counts["ace"].update(bids[seat]["ace"] for seat in seats if "ace" in bids[seat])
            alone = [call for call in calls if calls.count(call) == 1]
            if not alone and settled + ties < 12:
                ties += 1
                continue
            settled, ties = settled + 1, 0
            taker = calls.index(max(alone, key=RANKS.index)) if alone else None
            if alone:
                piles[taker] += [prize, under] if rides and prize == "JOKER" else [prize]
            if taker in seats:
                counts["highest" if len(alone) == 3 else "odd"][bids[taker]["card"]] += 1
                counts["ace_took"].update([bids[taker]["ace"]] if "ace" in bids[taker] else [])
                samples["cost"][prize].append(RANKS.index(calls[taker]) + 1)
        worths = [pile_worths(pile, copied) for pile in piles]
        for seat in seats:
            for card, points in zip(piles[seat], worths[seat], strict=True):
                samples["worth"][card].append(points)
    if (winner := verdict(record)["ranks"].index(1)) in seats:
        counts["won"]["most" if sum(worths[winner]) == max(map(sum, worths)) else "fewest"] += 1


def pile_worths(pile, copied):
    faces = [copied if card == "JOKER" else card for card in pile]
    fixed = {f: int({"A": 1, "Q": 0}.get(f, f)) for f in faces if f not in ("J", "K", None)}
    ends = {"J": min(fixed.values(), default=0), "K": max(fixed.values(), default=0), None: 0}
    return [(fixed | ends)[face] for face in faces]


@pytest.mark.parametrize(
    ("values", "interval"),
    [
        ([7], None),
        ([20, 22], [8.294, 33.706]),
        (range(11, 21), [13.334, 17.666]),
        ([0, 9], [0, 61.677]),
    ],
)
def test_the_interval_of_a_mean_is_students(values, interval):
    counts = Counter()
    for value in values:
        observe(counts, "x", value)
    assert mean_row(Totals({2: counts}).sample("x"))["interval"] == pytest.approx(
        interval, abs=0.01
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_page_the_json_and_the_csv_hold_the_same_numbers(club, ada, game):
    analysed(club, season_of(game, 12))
    page = ada.browser.get(f"/clubs/oak/cards/?game={game}").text
    for figure in filter(itemgetter("sample_size"), table(ada, "figures", game)):
        route = f"/clubs/oak/figures/{figure['key']}/"
        assert ada.read(f"{route}?game={game}") == figure
        lines = list(csv.DictReader(io.StringIO(ada.get(f"{route}csv/?game={game}").text)))
        panel = page.partition(f'id="{figure["key"]}"')[2].partition("</section>")[0]
        assert figure["question"].endswith("?")
        heading = words(panel.partition("</h3>")[0].partition(">")[2])
        assert heading.startswith((figure["finding"] or figure["question"], "The dice are fair"))
        assert f"{figure['sample_size']:,} {figure['sample_unit']}" in words(panel)
        assert 'class="chart' in panel
        assert panel.count("<tr>") - 1 == len(figure["rows"])
        # The interval is one column of the table, and two of the CSV.
        assert panel.count("<th ") + 1 == len(lines[0])
        for line, row, expected in zip(lines, figure["rows"], figure["expected"], strict=True):
            low, high = row.pop("interval") or (None, None)
            cells = {**row, "interval_low": low, "interval_high": high}
            if figure["baseline"] == "Strong play":
                cells["baseline"] = expected
            assert line == {key: "" if cell is None else str(cell) for key, cell in cells.items()}
            if low is not None:
                assert f"{low:.1%} to {high:.1%}" in panel or f"{low:.1f} to" in panel


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("players=9", 400),
        ("players=x", 400),
        ("player=outsider", 404),
        ("player=%00", 400),
        ("season=x", 404),
    ],
)
def test_a_filter_that_fits_nothing_says_so(club, ada, outsider, query, status):
    assert problem(ada.get(f"/clubs/oak/cards/?game=gazump&{query}"))[0] == status
