"""A leaderboard for a club's own website."""

import re
from datetime import date
from html import unescape
from xml.etree import ElementTree

import pytest

from analytics.shares import images
from games.clubs.services.seasons import set_season
from games.membership.services.account_deletion import erase_player
from tests.figures.helpers import analysed, table
from tests.people import ok, problem
from tests.records import table_results

pytestmark = pytest.mark.django_db

ADDRESSES = ("page", "image", "json")
MARKUP = '<b id="x">&amp;</b>'


@pytest.fixture
def share(club, ada):
    analysed(club, table_results([["bo", "ada"], ["bo", MARKUP], ["ada", MARKUP]]))
    return ok(ada.post("/clubs/oak/shares/", {"game": "gazump"}))


def texts_in(image):
    return [each.text for each in ElementTree.fromstring(image).iterfind(".//{*}text")]


def test_each_address_shows_a_private_clubs_leaderboard_to_anyone(share, ada, client):
    rows = table(ada, "leaderboard", "gazump")
    reply = client.get(share["json"], headers={"Origin": "https://example.org"})
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert reply.json()["matches"] == 3
    shown = reply.json()["results"]
    assert [(each["rank"], each["player"], each["played"]) for each in shown] == [
        (row["rank"], row["player"], row["played"]) for row in rows
    ]
    assert [each["rating"] for each in shown] == pytest.approx([r["rating"] for r in rows], abs=0.6)
    page, image = (client.get(share[each]).text for each in ("page", "image"))
    for each in shown:
        assert {each["player"], str(each["rating"])} <= set(texts_in(image))
        assert f"<bdi>{each['player']}</bdi>" in unescape(page)
    assert "3 results counted." in page


def test_it_leads_nowhere_else_and_is_the_same_for_a_member(share, ada, bo, client):
    for address in ADDRESSES:
        reply = client.get(f"{share[address]}?cache=buster")
        assert not re.search(r"<(a|script|form|link|img|image)\b|oak|/clubs/", reply.text)
        assert bo.player.public_id not in reply.text
        assert (ada.browser.get(share[address]).text, reply.cookies) == (reply.text, {})


def test_its_page_alone_may_be_framed(share, ada):
    for path in (share["page"], share["image"], "/clubs/oak/shares/", "/clubs/oak/leaderboard/"):
        headers = ada.browser.get(path).headers
        ancestors = headers["Content-Security-Policy"].rpartition("frame-ancestors ")[2]
        expected = ("*", None) if path == share["page"] else ("'none'", "DENY")
        assert (ancestors, headers.get("X-Frame-Options")) == expected


def test_making_one_twice_makes_one_and_ending_it_is_for_good(share, ada, bo, client):
    again = ada.post("/clubs/oak/shares/", {"game": "gazump"})
    assert (again.status_code, again.json()) == (200, share)
    assert ada.read("/clubs/oak/shares/")["results"] == [share]
    ok(bo.post("/clubs/", {"slug": "elm", "name": "Elm"}))
    assert problem(bo.request("DELETE", f"/clubs/elm/shares/{share['id']}/")) == (404, "not_found")
    assert ada.request("DELETE", f"/clubs/oak/shares/{share['id']}/").status_code == 204
    assert [each["text"] for each in bo.read("/clubs/oak/log/")["results"][:2]] == [
        "ada stopped sharing the Gazump leaderboard (all time).",
        "ada shared the Gazump leaderboard (all time).",
    ]
    ok(ada.post("/clubs/oak/shares/", {"game": "gazump"}))
    assert [client.get(share[address]).status_code for address in ADDRESSES] == [404] * 3
    ended = client.get(share["page"])
    assert ("not shared any more" in ended.text, "X-Frame-Options" in ended) == (True, False)
    assert problem(ada.post("/clubs/oak/shares/", {"game": "snap"})) == (400, "malformed")


def test_a_closed_account_is_not_on_it(share, bo, client):
    erase_player(bo.player)
    assert [row["player"] for row in client.get(share["json"]).json()["results"]] == ["ada", MARKUP]


def test_the_latest_season_moves_on_by_itself(share, ada, client, time):
    asked = {"game": "gazump", "span": "latest_season"}
    address = ok(ada.post("/clubs/oak/shares/", asked))["json"]
    set_season(ada.player, "oak", "Spring", date(2025, 3, 2), date(2025, 3, 9))
    seen = []
    for days in (0, 1, 30):
        time.passes(days=days)
        board = client.get(address).json()
        seen.append((board["season"], board["matches"]))
    assert seen == [(None, 3), ("Spring", 0), ("Spring", 0)]


def test_the_picture_says_when_it_leaves_players_out(share, client, monkeypatch):
    monkeypatch.setattr(images, "MOST_ROWS", 2)
    assert "The top 2 of 3 players. 3 results counted." in texts_in(client.get(share["image"]).text)
