"""The tables against a naive count over the records."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from analytics.analyses import services as analyses
from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from analytics.ratings import services as ratings
from analytics.shared.registry import ANALYTICS
from games.clubs.services.clubs import found_club
from games.lib.intervals import rate_interval
from games.membership.services import members
from games.models import Match
from games.rules.record import verdict
from tests.figures.helpers import GAMES, all_figures, analysed, table
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import season_of, simulated

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_the_leaderboard_counts_matches_and_first_places(club, ada, game):
    records = analysed(club, season_of(game, 40))
    seats = [pair for r in records for pair in zip(r["players"], verdict(r)["ranks"], strict=True)]
    rows = table(ada, "leaderboard", game)
    assert {row["player"]: row["played"] for row in rows} == Counter(name for name, _ in seats)
    assert {row["player"]: row["wins"] for row in rows} == Counter(n for n, r in seats if r == 1)
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5]
    assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
    assert {row["player"] for row in rows if row["guest"]} == {"di", "ed"}


def test_gazump_cards_count_opening_hands(club, ada):
    hands = [
        (hand, rank == 1, len(record["players"]))
        for record in analysed(club, season_of("gazump", 40))
        for hand, rank in zip(record["events"][0]["hands"], verdict(record)["ranks"], strict=True)
    ]
    rows = table(ada, "cards", "gazump")
    assert [row["card"] for row in rows] == list(range(1, 13))
    for row in rows:
        holding = [(won, size) for hand, won, size in hands if row["card"] in hand]
        assert (row["dealt"], row["wins"]) == (len(holding), sum(won for won, _ in holding))
        assert row["win_rate"] == pytest.approx(mean(won for won, _ in holding))
        assert row["expected"] == pytest.approx(mean(1 / size for _, size in holding))
        assert row["interval"][0] < row["win_rate"] < row["interval"][1]


def test_jazzy_gops_cards_count_every_bid(club, ada):
    order = ["Alow", *"23456789", "10", *"JQK", "Ahigh"]
    records = analysed(club, season_of("jazzy_gops", 40))
    bids = [event for record in records for event in record["events"] if event["type"] == "bid"]
    taken = Counter()
    for first in range(0, len(bids), 3):
        trick = [bid["card"] + bid.get("ace", "") for bid in bids[first : first + 3]]
        if alone := [bid for bid in trick if trick.count(bid) == 1]:
            taken[max(alone, key=order.index).removesuffix("low").removesuffix("high")] += 1
    rows = table(ada, "cards", "jazzy_gops")
    assert {row["card"]: row["bids"] for row in rows} == Counter(bid["card"] for bid in bids)
    assert {row["card"]: row["taken"] for row in rows} == taken
    assert all(row["take_rate"] == row["taken"] / row["bids"] for row in rows)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(5, 10, [0.2366, 0.7634]), (0, 10, [0, 0.2775]), (10, 10, [0.7225, 1]), (0, 0, [0, 1])],
)
def test_intervals_are_wilsons(successes, trials, interval):
    assert rate_interval(successes, trials) == pytest.approx(interval, abs=1e-4)


def test_only_a_clubs_finished_rated_matches_count(club, ada, bo):
    empty = all_figures(ada)
    start_match("gazump", [ada, bo], club="oak")
    play_to_the_end(*start_match("gazump", [ada, bo], club="oak", rated=False))
    play_to_the_end(*start_match("gazump", [ada, bo]))
    analysed(club, [simulated("gazump", ["ada", "bot:random"])])
    assert all_figures(ada) == empty
    play_to_the_end(*start_match("gazump", [ada, bo], club="oak"))
    catch_up_fully()
    assert [row["played"] for row in table(ada, "leaderboard", "gazump")] == [1, 1]


def test_the_order_of_import_and_analysis_makes_no_difference(club, ada, monkeypatch):
    records = season_of("gazump", 24) + season_of("gazump", 24, seed=1)
    analysed(club, records)
    monkeypatch.setattr(analyses, "BATCH_SIZE", 4)
    monkeypatch.setattr(ratings, "BATCH_SIZE", 4)
    elm = found_club(ada.player, "elm", "Elm Road")
    for member in club.memberships.all():
        members.join_club(member.player, "elm", elm.invite_code)
    Random(0).shuffle(records)
    for first in range(0, len(records), 8):
        analysed(elm, records[first : first + 8])
    assert all_figures(ada, "elm") == all_figures(ada)


def test_a_rebuild_or_a_second_analysis_gives_the_same_numbers(club, ada):
    analysed(club, season_of("gazump", 20) + season_of("jazzy_gops", 20))
    figures = all_figures(ada)
    Match.objects.filter(pk__in=list(Match.objects.values_list("pk", flat=True))[::3]).update(
        analysis_version=Match.NOT_ANALYSED
    )
    catch_up_fully()
    assert all_figures(ada) == figures
    assert rebuild_figures() == 40
    assert all_figures(ada) == figures


@pytest.mark.parametrize("query", ["", "?game=chess"])
@pytest.mark.parametrize("name", ["leaderboard", "cards"])
def test_figures_need_a_game(club, ada, name, query):
    assert problem(ada.get(f"/clubs/oak/{name}/{query}")) == (400, "malformed")


def test_after_an_upgrade_the_sweep_redoes_old_analyses(club, ada, monkeypatch):
    with monkeypatch.context() as older:
        blind = replace(ANALYTICS["gazump"], count=lambda _, ranks: [Counter() for _ in ranks])
        older.setitem(ANALYTICS, "gazump", replace(blind, skill_spread=500))
        analysed(club, season_of("gazump", 10))
    outdated = all_figures(ada)
    Match.objects.update(analysis_version=analyses.VERSION - 1)
    catch_up_fully()
    redone = all_figures(ada)
    rebuild_figures()
    assert outdated != redone == all_figures(ada)


@pytest.mark.parametrize("page", ["leaderboard", "players/ada"])
def test_a_chart_keeps_the_clubs_calendar(club, ada, page):
    ok(ada.request("PATCH", "/clubs/oak/", {"time_zone": "Pacific/Auckland"}))
    analysed(club, [simulated("gazump", ["ada", "bo"], finished_at="2024-01-01T23:00:00Z")])
    assert '"2 Jan 2024"' in ada.browser.get(f"/clubs/oak/{page}/").text


def test_a_players_page_lists_their_latest_rated_matches_of_the_game(club, ada):
    analysed(club, [*season_of("gazump", 14, ("ada", "bo")), *season_of("jazzy_gops", 14)])
    listed = ada.browser.get("/clubs/oak/players/ada/?game=gazump").context["results"]
    assert list(listed) == list(club.matches.filter(game="gazump").order_by("-finished_at")[:12])
