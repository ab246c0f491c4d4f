import html
import re
from random import Random

import pytest

from analytics.shared.gaps import Sample, gap_between, stands_out
from games.rules.protocol import at_random
from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from tests.figures.helpers import analysed
from tests.pages import read
from tests.people import Person, problem
from tests.records import NEW_YEAR, ONE_DEAL, season_of, table_results

pytestmark = pytest.mark.django_db


def compared(reader, first="ada", second="bo", game="gazump"):
    return reader.read(f"/clubs/oak/compare/?game={game}&first={first}&second={second}")


@pytest.mark.parametrize(
    ("wins", "losses", "verdict", "better"),
    [
        (3, 0, "too close to call: they have played too few", None),
        (11, 9, "too close to call: their ratings are", None),
        (2, 38, "bo is the better player", "bo"),
    ],
)
def test_the_verdict_says_only_what_the_results_show(club, ada, wins, losses, verdict, better):
    orders = [["ada", "bo"]] * wins + [["bo", "ada"]] * losses
    analysed(club, table_results(Random(1).sample(orders, len(orders))))
    found = compared(ada)
    assert verdict in found["verdict"] == compared(ada, "bo", "ada")["verdict"]
    assert (found["better"] or {}).get("username") == better
    assert (found["head_to_head"]["ahead"], found["head_to_head"]["behind"]) == (wins, losses)
    assert found["verdict"] in read(ada, "/clubs/oak/compare/", first="ada", second="bo")


def test_someone_with_no_match_or_twice_is_not_compared(club, ada):
    analysed(club, table_results([["ada", "bo"]]))
    assert "cy has no rated match" in compared(ada, second="cy")["verdict"]
    assert "cy has no rated" in read(ada, "/clubs/oak/compare/", first="ada", second="cy")
    assert problem(ada.get("/clubs/oak/compare/?game=gazump&first=ada&second=ADA")) == (
        400,
        "malformed",
    )
    assert "Choose two different" in read(ada, "/clubs/oak/compare/", first="ada", second="ada")


def test_a_habit_that_differs_is_named(club, ada):
    def loves_queens(view, moves, rng):
        kings = [move for move in moves if move["card"] == "K"]
        rest = [move for move in moves if move not in kings] or moves
        return kings[0] if kings and view["prize"] == ["Q"] else rng.choice(rest)

    players, rng = {"ada": loves_queens, "bo": at_random, "cy": at_random}, Random(1)
    analysed(
        club, [simulate_record(get_game("jazzy_gops"), players, rng, ONE_DEAL) for _ in range(30)]
    )
    first, *_ = compared(ada, game="jazzy_gops")["differences"]
    assert (first["subject"], round(first["first"])) == ("mean bid for the Queen (out of 14)", 13)
    assert compared(ada, "bo", "cy", "jazzy_gops")["differences"] == []


@pytest.mark.parametrize(("sizes", "rate"), [((10, 10), 0.5), ((12, 200), 0.1), ((80, 80), 0.3)])
def test_two_samples_of_one_habit_seldom_differ(sizes, rate):
    rng = Random(1)

    def sample(size):
        made = sum(rng.random() < rate for _ in range(size))
        return Sample(size, made, made)

    assert sum(stands_out(gap_between(*map(sample, sizes))) for _ in range(1000)) <= 30


def test_each_count_of_matches_leads_to_as_many(club, ada):
    records = season_of("gazump", 12, ("ada", "bo", "cy"))
    analysed(club, [records[0] | {"rated": False}, *records[1:]])
    analysed(club, table_results([["zed", "ada"]] * 2))
    Person.from_before("Zed").joins(club)
    analysed(club, table_results([["ada", "Zed"]], NEW_YEAR.replace(year=2025)))
    browser = ada.browser
    for path in ("leaderboard/", "players/ada/", "compare/?first=ada&second=bo"):
        page = browser.get(f"/clubs/oak/{path}").text
        links = re.findall(r'<a href="(/clubs/oak/matches/\?[^"]+)">(\d+)</a>', page)
        assert len(links) >= 4
        for address, count in links:
            assert browser.get(html.unescape(address)).text.count('class="entry"') == int(count)


def test_a_players_page_opens_on_the_game_that_they_play(club, ada):
    analysed(
        club, season_of("gazump", 2, ("ada", "di")) + season_of("jazzy_gops", 1, ("bo", "cy", "di"))
    )
    assert "at Jazzy Gops over all time" in read(ada, "/clubs/oak/players/bo/")
    assert "at Gazump over all time" in read(ada, "/clubs/oak/players/di/")
