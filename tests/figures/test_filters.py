"""What is chosen on one page of figures is kept on the next, and is always on show."""

import html
import re
from datetime import date
from urllib.parse import unquote

import pytest

from games.clubs.services.seasons import set_season
from tests.figures.helpers import analysed, table
from tests.pages import markup, read
from tests.records import season_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(club, ada):
    season = set_season(ada.player, "oak", "Été 24", date(2024, 1, 1), date(2024, 1, 5))
    analysed(club, season_of("gazump", 12) + season_of("jazzy_gops", 4, ("ada", "bo", "cy")))
    return season


def follow(browser, page, text):
    link = html.unescape(
        re.search(rf'href="([^"]+)"[^>]*>(<span[^>]*></span><bdi>)?{text}<', markup(page.text))[1]
    )
    return browser.get(page.request["PATH_INFO"] + link if link.startswith("?") else link)


def test_the_game_and_the_season_last_through_every_tab(season, ada):
    browser = ada.browser
    page = browser.get(f"/clubs/oak/leaderboard/?game=jazzy_gops&season={season.public_id}")
    for link in ("bo", "Cards", "Matches", "Tournaments", "Manage", "Club", "Leaderboard"):
        page = follow(browser, page, link)
    assert (page.context["scope"].game, page.context["scope"].season) == ("jazzy_gops", season)


def test_no_filter_is_hidden(season, ada):
    browser = ada.browser
    page = browser.get("/clubs/oak/cards/?game=gazump&player=di&players=4")
    assert follow(browser, page, "Jazzy Gops").context["figures"]
    page = browser.get("/clubs/oak/cards/?game=jazzy_gops&player=di")
    assert " selected>di</option>" in page.text
    assert follow(browser, page, "Show all matches").context["figures"]


def test_a_players_place_says_which_leaderboard_it_is_on(season, ada):
    for query, where in (({}, "over all time"), ({"season": season.public_id}, "in Été 24")):
        first = table(ada, "leaderboard", "gazump", query=f"season={query.get('season', '')}")[0]
        page = read(ada, f"/clubs/oak/players/{first['player']}/", **query)
        assert f"1st at Gazump {where}, with {first['wins']} win" in page


def test_the_leaderboards_chart_follows_who_is_picked_or_else_the_reader(season, bo):
    for query, name in (("", "bo"), ("?player=di", "di")):
        chart = bo.browser.get(f"/clubs/oak/leaderboard/{query}").context["chart"]
        history = bo.read(f"/clubs/oak/players/{name}/?game=gazump")["history"]
        assert list(chart["data"][0]["y"]) == [1500, *(point["rating"] for point in history)]
        assert list(chart["data"][0]["x"]) == list(range(len(history) + 1))


@pytest.mark.parametrize(
    ("route", "subject"), [("figures/dice/csv/", "dice"), ("moves.csv", "moves")]
)
def test_a_files_name_holds_its_filters(season, ada, route, subject):
    def name(query):
        return unquote(ada.get(f"/clubs/oak/{route}?game=gazump&{query}")["Content-Disposition"])

    assert name("") == f'attachment; filename="oak-gazump-{subject}.csv"'
    filtered = name(f"season={season.public_id}&player=di&players=3")
    assert filtered.endswith(f"oak-gazump-{subject}-été-24-di-3-players.csv")
