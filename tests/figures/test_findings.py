"""A pattern is claimed only where noise cannot explain it. bench.findings has larger samples."""

from collections import Counter
from math import comb
from statistics import NormalDist

import pytest

from analytics.figures.charts import figure_chart
from analytics.shared.figure import Totals, observe
from analytics.shared.gaps import Gap, rate_gap
from analytics.shared.registry import analytics_of
from bench.findings import findings
from games.jazzy_gops.cards import ORDER, PRIZES, SUIT
from tests.figures.helpers import GAMES, analysed, table
from tests.pages import read
from tests.records import season_of


@pytest.mark.parametrize("chance", [1 / 36, 1 / 13, 0.5, 0.9])
@pytest.mark.parametrize("trials", [1, 2, 7, 40, 300])
def test_a_gap_never_makes_a_count_seem_rarer_than_it_is(trials, chance):
    odds = [comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)]
    for count in range(trials + 1):
        z = rate_gap(count, trials, chance).z
        exact = sum(odds[count:] if z > 0 else odds[: count + 1])
        assert abs(z) < 0.01 or abs(z) > 7 or exact <= NormalDist().cdf(-abs(z)) + 1e-12


@pytest.mark.parametrize(
    ("game", "keys"), [("gazump", ["dice"]), ("jazzy_gops", ["bids-by-prize", "prize-costs"])]
)
def test_clubs_that_play_at_random_seldom_have_a_finding(game, keys):
    clubs = [findings(game, 15, 0, seed) for seed in range(120)]
    assert all(sum(bool(club[key]) for club in clubs) <= 0.05 * len(clubs) for key in keys)


@pytest.mark.parametrize(
    ("game", "planted", "key", "said"),
    [
        ("gazump", 0.15, "dice", "The club has rolled 12 oddly often"),
        ("jazzy_gops", 0.6, "bids-by-prize", "The club likes to bid the 9 for the 5"),
    ],
)
def test_a_planted_effect_is_found(game, planted, key, said):
    assert all(findings(game, 100, planted, seed)[key].startswith(said) for seed in range(3))


def figure_of(key, counts):
    figures = analytics_of("jazzy_gops").figures(Totals({3: counts}))
    return next(figure for figure in figures if figure.key == key)


@pytest.mark.parametrize(
    ("extra", "said"),
    [(5, "The club overpays for the Queen"), (-4, "The club gets the Queen cheaply"), (0, "None")],
)
def test_a_prizes_cost_is_judged_by_the_going_rate_for_its_points(extra, said):
    counts = Counter()
    for prize in SUIT:
        points = {"J": 3, "Q": 0, "K": 8}.get(prize, ORDER[prize])
        for wobble in (-1, 0, 1) * 10:
            observe(counts, f"worth:{prize}", points)
            observe(counts, f"cost:{prize}", 6 + points // 2 + wobble + extra * (prize == "Q"))
    assert str(figure_of("prize-costs", counts).finding).startswith(said)


def test_the_heat_map_colours_only_what_stands_out_and_its_scale_is_fixed():
    even = Counter({f"bid:{p}:{c}": 20 + (ORDER[p] * ORDER[c]) % 9 for p in PRIZES for c in SUIT})
    quiet, loud = (
        figure_chart(figure_of("bids-by-prize", counts))["data"][0]
        for counts in (even, even + Counter({"bid:Q:K": 60}))
    )
    assert set(quiet["z"]) == {0}
    assert [(x, y) for x, y, z in zip(loud["x"], loud["y"], loud["z"], strict=True) if z] == [
        ("K", "Q")
    ]
    assert (quiet["zmin"], quiet["zmax"]) == (loud["zmin"], loud["zmax"])


def test_a_strong_players_wins_are_not_put_down_to_their_seat_or_their_cards():
    own = Counter()
    for name in ("seat:0", "seat:1", "dealt:6", "dealt:7"):
        own.update({name: 200, name.replace(":", "_won:"): 150})
    assert {each.finding for each in analytics_of("gazump").figures(Totals({2: own}))} == {None}


def test_two_close_numbers_are_written_so_that_they_differ():
    assert Gap(0.171, 1 / 6, 4).in_words() == ("17.1%", "16.7%")


@pytest.mark.django_db
def test_fair_dice_have_no_finding_and_the_page_says_so(club, ada):
    for game in GAMES:
        assert {each["finding"] for each in table(ada, "figures", game)} == {None}
    analysed(club, season_of("gazump", 30))
    dice = ada.read("/clubs/oak/figures/dice/?game=gazump")
    assert dice["finding"] is None
    said = f"The dice are fair, as far as {dice['sample_size']:,} rolls can tell: nothing stands"
    assert said in read(ada, "/clubs/oak/cards/")
