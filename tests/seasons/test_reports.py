from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from games.clubs.services.seasons import set_season
from games.membership.services.account_deletion import erase_player
from games.rules.protocol import at_random
from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from tests.figures.helpers import analysed
from tests.pages import read
from tests.people import problem
from tests.records import ONE_DEAL, season_of, table_results

pytestmark = pytest.mark.django_db

JANUARY, FEBRUARY = (datetime(2024, month, 2, tzinfo=UTC) for month in (1, 2))
ADA_BEST, CY_BEST = ["ada", "bo", "cy"], ["cy", "ada", "bo"]


@pytest.fixture
def seasons(club, ada):
    for name, month in (("January", 1), ("February", 2)):
        set_season(ada.player, "oak", name, date(2024, month, 1), date(2024, month, 28))


def report(reader, season="February", game="gazump"):
    return reader.read(f"/clubs/oak/season-report/?game={game}&season={season}")


def changes(reader, query=""):
    board = reader.read(f"/clubs/oak/leaderboard/?game=gazump&{query}")
    return board["changes_since"], {each["player"]: each["places"] for each in board["changes"]}


def test_it_says_who_improved_and_the_leaderboard_who_rose(club, ada, seasons):
    mostly_cy = [CY_BEST] * 9 + [ADA_BEST] * 3 + [["di", "bo"]]
    analysed(club, table_results([ADA_BEST] * 12, JANUARY) + table_results(mostly_cy, FEBRUARY))
    found = report(ada)
    improved = found["most_improved"]
    assert (improved["player"]["username"], found["matches"], found["over"]) == ("cy", 13, True)
    assert "they won 0% in January and 75% in February" in improved["text"]
    assert [(r["kind"], r["size"]) for r in found["records"]] == [("longest_streak", 9)]
    assert improved["text"] in read(ada, "/clubs/oak/season-report/")
    assert report(ada, "January")["most_improved"] is None
    assert changes(ada, "season=February") == ("since January", {"cy": 2, "ada": -1, "bo": -2})
    assert changes(ada, "season=January") == ("", {})
    assert "▲2" in read(ada, "/clubs/oak/leaderboard/", season="February")
    by_season = ada.read("/clubs/oak/players/cy/?game=gazump")["by_season"]
    assert [(each["season"]["name"], each["wins"]) for each in by_season] == [
        ("January", 0),
        ("February", 9),
    ]


def test_the_table_of_all_time_is_set_against_a_month_ago_or_the_seasons_start(club, ada):
    lately, today = timezone.now() - timedelta(days=10), club.today()
    analysed(club, table_results([ADA_BEST] * 2) + table_results([CY_BEST] * 9, lately))
    assert changes(ada) == ("in the last 30 days", {"cy": 2, "ada": -1, "bo": -1})
    set_season(ada.player, "oak", "Now", today - timedelta(days=2), today + timedelta(days=2))
    assert changes(ada) == ("since Now began", {"cy": 0, "ada": 0, "bo": 0})


def test_a_champion_who_is_not_at_the_top_is_explained(club, ada, seasons):
    even = [["ada", "bo"], ["bo", "ada"]] * 5 + [["ada", "bo"]]
    analysed(club, table_results([*even, *[["di", "bo"]] * 4], FEBRUARY))
    title = report(ada)["title"]
    assert [each["username"] for each in title["champions"]] == ["ada"]
    assert "di was rated higher, but played only 4 matches." in title["why"]
    page = read(ada, "/clubs/oak/leaderboard/", season="February")
    assert title["why"] in page
    assert "provisional until its player has 10 matches" in page


def test_the_podium_is_for_established_players_or_marks_the_others(club, ada):
    def podium():
        return read(ada, "/clubs/oak/").partition("Gazump leaders")[2].partition("Latest")[0]

    analysed(club, table_results([["di", *ADA_BEST]], FEBRUARY))
    assert podium().count("provisional") == 3
    analysed(club, table_results([ADA_BEST, CY_BEST, ADA_BEST[::-1]] * 4))
    assert "di" not in podium().partition("In form")[0].split()
    assert "The podium is for those with 10 matches or more." in podium()


def test_a_closed_account_holds_no_place_but_keeps_its_title(club, ada, cy, seasons):
    analysed(club, table_results([CY_BEST] * 10, FEBRUARY))
    erase_player(cy.player)
    assert "Former" not in read(ada, "/clubs/oak/").partition("Latest")[0]
    assert [each["player"]["username"] for each in report(ada)["progress"]] == ["ada", "bo"]
    assert "A closed account keeps its title" in report(ada)["title"]["why"]
    assert "account is closed" in read(ada, f"/clubs/oak/players/{cy.player.public_id}/")


def test_only_a_habit_that_changed_is_reported(club, ada, seasons):
    def dumps_on_the_ten(view, moves, rng):
        twos = [move for move in moves if move["card"] == "2"]
        rest = [move for move in moves if move not in twos] or moves
        return twos[0] if twos and view["prize"] == ["10"] else rng.choice(rest)

    game, rng = get_game("jazzy_gops"), Random(1)
    for start, bo in ((JANUARY, at_random), (FEBRUARY, dumps_on_the_ten)):
        players = {"ada": at_random, "bo": bo, "cy": at_random}
        played = [simulate_record(game, players, rng, ONE_DEAL) for _ in range(25)]
        analysed(club, [each | {"finished_at": start.isoformat()} for each in played])
    (change,) = report(ada, game="jazzy_gops")["habit_changes"]
    assert change["text"].startswith("bo’s mean bid for the 10 (out of 14) fell from")
    assert change["text"] in read(ada, "/clubs/oak/season-report/")


def test_a_club_with_no_season_or_an_empty_one_is_told_so(club, ada):
    analysed(club, season_of("gazump", 1))
    assert problem(ada.get("/clubs/oak/season-report/?game=gazump")) == (404, "not_found")
    set_season(ada.player, "oak", "Soon", date(2999, 1, 1), date(2999, 2, 1))
    assert report(ada, "Soon")["matches"] == 0
    assert "No rated match of Gazump has finished in Soon" in read(ada, "/clubs/oak/season-report/")
