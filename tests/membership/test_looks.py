"""A player's colour and mark are theirs to choose, and the same everywhere."""

import json
import re

import pytest

from analytics.analyses.catch_up import catch_up_fully
from games.models.looks import COLOURS, MARKS, Look
from tests.people import ok, problem, start_match

pytestmark = pytest.mark.django_db

LOOK = {"colour": "purple", "mark": "bowtie"}


def test_a_look_is_the_same_at_the_table_in_talk_on_the_leaderboard_and_in_charts(club, ada, bo):
    assert ok(ada.request("PATCH", "/me/", {"look": LOOK}))["look"] == LOOK
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    ok(bo.act(match_id, "resign"))
    ok(ada.post("/clubs/oak/messages/", {"text": "Hello"}))
    catch_up_fully()
    drawn = f'data-mark="bowtie" style="--colour: {COLOURS["purple"]}"></span><bdi>ada</bdi>'
    for path in (f"/matches/{match_id}/", "/clubs/oak/talk/", "/clubs/oak/leaderboard/"):
        assert drawn in bo.browser.get(path).text
    page = bo.browser.get("/clubs/oak/players/ada/").text
    line = json.loads(re.search('type="application/json">(.*?)</script>', page)[1])["data"][0]
    assert (line["marker"]["symbol"], line["line"]["color"]) == ("bowtie", COLOURS["purple"])
    match = ada.match(match_id)
    assert match["looks"][match["seat"]] == LOOK
    assert bo.read("/clubs/oak/leaderboard/?game=gazump")["results"][0]["look"] == LOOK


def test_the_profile_sets_one_and_only_those_on_offer_are_taken(ada):
    ada.browser.post("/account/", LOOK)
    for wrong in ({**LOOK, "colour": "red; color: blue"}, {"mark": "star"}):
        assert problem(ada.request("PATCH", "/me/", {"look": wrong})) == (400, "malformed")
    assert ada.browser.post("/account/", {**LOOK, "mark": "<b>"}).status_code == 400
    assert ada.read("/me/")["look"] == LOOK


def test_those_who_have_not_chosen_are_spread_over_every_look():
    assert len({Look.drawn_for(f"player{n}") for n in range(2000)}) == len(COLOURS) * len(MARKS)
