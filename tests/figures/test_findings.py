"""A pattern is claimed only where noise cannot explain it. bench.findings has larger samples."""

from collections import Counter
from dataclasses import replace
from math import comb
from random import Random
from statistics import NormalDist

import pytest

from analytics.figures.charts import figure_chart
from analytics.figures.statements import how_they_differ
from analytics.gazump import choices
from analytics.reviews.findings import review
from analytics.reviews.services.reviews import process_next_review
from analytics.shared.advice import is_a_choice
from analytics.shared.gaps import Gap, rate_gap
from analytics.shared.registry import ANALYTICS, analytics_of
from analytics.shared.strong_play import EXPECTED, EXPECTED_PARTS
from analytics.shared.totals import SEATS, Totals, observe, summed
from bench.findings import counted, findings
from bench.strong_play import played
from games.jazzy_gops.cards import ORDER, PRIZES, SUIT
from games.models import Match
from games.rules.bots import MEDIUM, RANDOM, STRONG
from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from games.site.services.demo_players import seated
from tests.figures.helpers import GAMES, analysed, table
from tests.pages import read
from tests.records import NEW_YEAR, ONE_DEAL, season_of


@pytest.mark.parametrize("chance", [1 / 36, 1 / 13, 0.5, 0.9])
@pytest.mark.parametrize("trials", [1, 2, 7, 40, 300])
def test_a_gap_never_makes_a_count_seem_rarer_than_it_is(trials, chance):
    odds = [comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)]
    for count in range(trials + 1):
        z = rate_gap(count, trials, chance).z
        exact = sum(odds[count:] if z > 0 else odds[: count + 1])
        assert abs(z) < 0.01 or abs(z) > 7 or exact <= NormalDist().cdf(-abs(z)) + 1e-12


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_tab_is_allowed_a_false_finding_one_time_in_ten_at_most(game):
    figures = analytics_of(game).figures(Totals({}))
    assert 0 < sum(each.false_alarms for each in figures if each.if_high) <= 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "matches", "size"),
    [("gazump", {}, 300, 30), ("jazzy_gops", ONE_DEAL, 24, 8)],
)
def test_clubs_of_strong_bots_seldom_have_a_finding(game, options, matches, size):
    pool, rng = [counted(game, options, 0, seed) for seed in range(matches)], Random(0)
    assert sum(bool(findings(game, rng.sample(pool, size))) for _ in range(60)) <= 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "planted", "matches", "key", "said"),
    [
        ("gazump", {}, 0.15, 100, "dice", "The club has rolled 12 oddly often"),
        ("jazzy_gops", ONE_DEAL, 0.8, 16, "bids-by-prize", "The club likes to bid the 9 for the 5"),
    ],
)
def test_a_planted_effect_is_found(game, options, planted, matches, key, said):
    club = (counted(game, options, planted, seed) for seed in range(matches))
    assert findings(game, club)[key].startswith(said)


def test_strong_play_is_expected_to_do_what_nobody_chose_and_to_make_as_many_bids():
    steps, analytics = played("jazzy_gops", [RANDOM] * 3, ONE_DEAL, 0), ANALYTICS["jazzy_gops"]
    found = review(steps, by_server=[n for n, step in enumerate(steps) if step.event.get("seat")])
    for seat, counts in enumerate(analytics.count_review(steps, found)):
        made, expected = (
            {key: n for key, n in each.items() if key.startswith(f"{prefix}bid:")}
            for each, prefix in ((analytics.counts_of(steps)[seat], ""), (counts, EXPECTED))
        )
        assert sum(expected.values()) / EXPECTED_PARTS == pytest.approx(
            sum(made.values()), rel=0.01
        )
        assert ({EXPECTED + key for key in made} == expected.keys()) == (seat > 0)


def figure_of(key, own, strong, reviewed=1):
    counts = summed(
        [own, {EXPECTED + k: round(reviewed * EXPECTED_PARTS) * n for k, n in strong.items()}]
    )
    return next(f for f in how_they_differ("jazzy_gops", Totals({3: counts})) if f.key == key)


def costs(extra):
    counts = Counter()
    for prize in SUIT:
        for wobble in (-3, 0, 3) * 10:
            observe(
                counts, f"cost:{prize}", 4 + ORDER[prize] // 2 + wobble + extra * (prize == "5")
            )
    return counts


@pytest.mark.parametrize(
    ("extra", "reviewed", "said"),
    [
        (3, 1, "The club pays a lot for the 5: the winning bid averages 9.0, and in strong play 6"),
        (-2, 1, "The club pays little for the 5"),
        (0, 1, "None"),
        (2, 0.34, "None"),
    ],
)
def test_a_prizes_cost_is_judged_by_strong_plays_in_the_matches_reviewed(extra, reviewed, said):
    assert str(figure_of("prize-costs", costs(extra), costs(0), reviewed).finding).startswith(said)


def test_a_bid_that_strong_play_would_hardly_make_has_no_baseline():
    own = Counter({"ace:low": 12, "ace:high": 20, "ace_took:high": 15})
    strong = Counter({"ace:low": 1, "ace_took:low": 1, "ace:high": 30, "ace_took:high": 24})
    figure = figure_of("aces", own, strong)
    assert (figure.expected, figure.finding) == ([0.8, None], None)


def test_the_heat_map_colours_only_what_a_finding_could_say_and_its_scale_is_fixed():
    usual = Counter({f"bid:{p}:{c}": 20 * (c != "K") for p in PRIZES for c in SUIT})
    figures = [figure_of("bids-by-prize", usual + Counter({"bid:Q:K": n}), usual) for n in (1, 20)]
    quiet, loud, unworded = (
        figure_chart(each)["data"][0] for each in (*figures, replace(figures[1], if_high=""))
    )
    assert set(quiet["z"]) == set(unworded["z"]) == {0}
    assert [(x, y) for x, y, z in zip(loud["x"], loud["y"], loud["z"], strict=True) if z] == [
        ("K", "Q")
    ]
    assert (quiet["zmin"], quiet["zmax"]) == (loud["zmin"], loud["zmax"])


def test_a_strong_players_wins_are_not_put_down_to_their_seat_or_their_cards():
    own = Counter({SEATS: 400})
    for name in ("seat:0", "seat:1", "dealt:6", "dealt:7"):
        own.update({name: 200, name.replace(":", "_won:"): 150})
    assert {each.finding for each in how_they_differ("gazump", Totals({2: own}), "ada")} == {None}


def test_two_close_numbers_are_written_so_that_they_differ():
    assert Gap(0.171, 1 / 6, 4).in_words() == ("17.1%", "16.7%")


@pytest.mark.django_db
def test_fair_dice_have_no_finding_and_the_page_says_so(club, ada):
    for game in GAMES:
        assert {each["finding"] for each in table(ada, "figures", game)} == {None}
    analysed(club, season_of("gazump", 30))
    dice = ada.read("/clubs/oak/figures/dice/?game=gazump")
    assert dice["finding"] is None
    said = f"The dice are fair, as far as {dice['sample_size']:,} rolls can tell."
    assert said in read(ada, "/clubs/oak/cards/")


@pytest.mark.slow
@pytest.mark.django_db
def test_a_habit_is_found_with_its_cost_once_the_coach_has_been_through_the_matches(club, ada):
    def tab():
        found = ada.read("/clubs/oak/figures/?game=jazzy_gops")
        return found["unreviewed"], {each["key"]: each["finding"] for each in found["results"]}

    rules, rng = get_game("jazzy_gops"), Random(1)
    players = seated("jazzy_gops", ["Hazel", "Birch", "Rowan"])
    records = (simulate_record(rules, players, rng, ONE_DEAL) for _ in range(14))
    analysed(club, [each | {"finished_at": NEW_YEAR.isoformat()} for each in records])
    unreviewed, found = tab()
    assert (unreviewed, set(found.values())) == (14, {None})
    assert "The coach has 14 matches still to go through" in read(ada, "/clubs/oak/cards/")
    while process_next_review():
        pass
    unreviewed, found = tab()
    assert unreviewed == 0
    assert " The coach finds that such a bid costs " in found["bids-by-prize"]
    assert found["prize-worths"] is found["ways-to-win"] is None
    page = read(ada, "/clubs/oak/cards/")
    assert found["bids-by-prize"] in page
    assert "still to go through" not in page

    Match.objects.update(analysis_version=1)
    assert set(tab()[1].values()) == {None}
    for path in ("cards", "players/Hazel"):
        assert "is working these figures out again" in read(ada, f"/clubs/oak/{path}/")


@pytest.mark.parametrize(("bot", "matches"), [(MEDIUM, 40), (STRONG, 20)])
def test_choices_in_gazump_are_set_against_the_strong_bots_in_the_same_positions(bot, matches):
    counts = Counter()
    for step in (s for seed in range(matches) for s in played("gazump", [bot] * 3, {}, seed)):
        if is_a_choice(step):
            seat = step.event["seat"]
            made = [
                (move, {**move, "seat": seat} == step.event) for move in step.before.legal(seat)
            ]
            options = [{"move": m, "played": p, "win_chance": 0.3 - 0.02 * p} for m, p in made]
            choices.count_verdict(counts, step, {"seat": seat, "options": options})
    figure = choices.figure(Totals({3: counts}))
    if bot == MEDIUM:
        assert figure.finding.startswith("The club is quick to GAZUMP")
        assert figure.finding.endswith("differing in this way costs 2.0% of a win each time.")
    else:
        assert figure.expected == [row["rate"] for row in figure.rows]


def test_a_player_with_no_hands_has_figures_and_no_finding():
    for totals in (Totals({}), Totals({2: Counter({"met:1:ahead": 1})})):
        assert {each.finding for each in how_they_differ("gazump", totals, "ada")} == {None}
