import re
from html import unescape

import pytest

from tests.figures.helpers import analysed
from tests.people import ok, problem, start_match
from tests.records import season_of

pytestmark = pytest.mark.django_db


def status(reader, path, etag):
    return reader.request("GET", path, headers={"If-None-Match": etag}).status_code


@pytest.mark.parametrize("path", ["/matches/{}/", "/matches/{}/events/", "/matches/?club=oak"])
def test_a_read_is_304_until_it_changes(club, ada, bo, outsider, path):
    match_id, (first, _) = start_match("gazump", [ada, bo], club="oak")
    path = path.format(match_id)
    reply = ada.get(path)
    assert reply["Cache-Control"] == "private, no-cache"
    assert (status(ada, path, reply["ETag"]), status(outsider, path, reply["ETag"])) == (304, 404)
    ok(first.move(match_id, {"turn": 0, "type": "roll"}))
    assert status(ada, path, reply["ETag"]) == 200


def test_an_etag_serves_for_if_match(club, ada):
    read = {"If-Match": ada.get("/clubs/oak/")["ETag"]}
    ok(ada.request("PATCH", "/clubs/oak/", {"name": "Elm"}, read))
    assert problem(ada.request("PATCH", "/clubs/oak/", {"name": "Ash"}, read)) == (412, "changed")


def test_another_origin_can_read_and_send_one(ada, client):
    origin = {"Origin": "https://example.org"}
    allowed = client.options(
        "/api/v1/me/", headers=origin | {"Access-Control-Request-Method": "GET"}
    )
    assert "if-none-match" in allowed["Access-Control-Allow-Headers"]
    assert "etag" in ada.request("GET", "/me/", headers=origin)["Access-Control-Expose-Headers"]


def test_the_cards_tab_keeps_its_own_query_out_of_its_links_to_the_api(club, ada):
    analysed(club, season_of("gazump", 2))
    page = ada.browser.get("/clubs/oak/cards/?game=gazump&table=3&utm_source=chat").text
    links = {unescape(each) for each in re.findall(r'href="(/api/v1/clubs/[^"]+)"', page)}
    assert {ada.browser.head(link).status_code for link in links} == {200}
