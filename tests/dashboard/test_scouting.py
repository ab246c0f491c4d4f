"""A player's page says only what their matches bear out."""

from random import Random

import pytest

from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from games.site.services.demo_players import seated
from tests.figures.helpers import GAMES, analysed
from tests.pages import read
from tests.records import season_of

pytestmark = pytest.mark.django_db


def career(reader, name, game):
    return reader.read(f"/clubs/oak/players/{name}/?game={game}")


def with_habits(club, game, names, count):
    rng = Random(1)
    analysed(
        club, [simulate_record(get_game(game), seated(game, names), rng) for _ in range(count)]
    )


def test_habits_and_rivals_are_named_in_the_api_and_on_the_page(club, ada):
    with_habits(club, "jazzy_gops", ["Hazel", "Birch", "Rowan"], 20)
    hazel = career(ada, "Hazel", "jazzy_gops")
    bids, aims = (habit["finding"] for habit in hazel["habits"])
    assert bids.startswith("Hazel lets the Queen go")
    assert aims.startswith("Hazel goes for the most points")
    assert hazel["nemesis"] is None
    victim = hazel["favourite_victim"]["opponent"]["username"]
    assert career(ada, victim, "jazzy_gops")["nemesis"]["opponent"]["username"] == "Hazel"
    page = read(ada, "/clubs/oak/players/Hazel/")
    assert all(said in page for said in (bids, aims, f"Favourite victim: {victim}"))
    assert "Nemesis: Hazel" in read(ada, f"/clubs/oak/players/{victim}/")


def test_someone_who_never_gazumps_is_found_out(club, ada):
    with_habits(club, "gazump", ["Hazel", "Rowan", "Alder", "Willow"], 60)
    assert "Willow hoards their 1s, and GAZUMPs 0%" in read(ada, "/clubs/oak/players/Willow/")


def test_mean_bids_count_an_ace_as_it_was_called(club, ada):
    ranks = {"low": 1, "J": 11, "Q": 12, "K": 13, "high": 14}
    bids = [
        ranks.get(call := event.get("ace", event["card"])) or int(call)
        for each in analysed(club, season_of("jazzy_gops", 12))
        for event in each["events"]
        if event["type"] == "bid" and each["players"][event["seat"]] == "bo"
    ]
    rows = [row for row in career(ada, "bo", "jazzy_gops")["habits"][0]["rows"] if row["count"]]
    assert sum(row["mean"] * row["count"] for row in rows) == pytest.approx(sum(bids))


@pytest.mark.parametrize("game", GAMES)
def test_of_someone_who_plays_like_the_rest_nothing_is_said(club, ada, game):
    analysed(club, season_of(game, 40))
    assert "Scouting report Nothing stands out yet" in read(ada, "/clubs/oak/players/bo/")
