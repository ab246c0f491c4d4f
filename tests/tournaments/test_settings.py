"""A tournament's settings are changed, and one that nobody played in is deleted."""

import re

import pytest

from games.models import Tournament
from tests.people import ok, problem
from tests.tournaments.events import cup, join, league

pytestmark = pytest.mark.django_db


def log(person):
    return " ".join(each["text"] for each in person.read("/clubs/oak/log/")["results"])


def saved_from_the_page(event, **typed):
    """Sends the form as a browser would, with these fields changed."""
    page = event.organiser.browser.get(f"{event.path}settings/")
    form, shown = page.context["form"], set(re.findall(r'name="(\w+)"', page.text))
    sent = {each.name: each.value() for each in form if each.name in shown and each.value()}
    return event.organiser.browser.post(f"{event.path}settings/", sent | typed)


def test_before_the_start_anything_changes_and_is_logged(club, ada, bo):
    event = cup(ada, [ada, bo], name="Fridya cup", rounds=5, options={"target": 1}, start=False)
    for _ in range(2):
        ok(event.edit(name="Friday cup", rounds=3))
    assert log(ada).count("changed Friday cup") == 1
    assert "The name went from Fridya cup to Friday cup." in log(ada)
    assert "The number of rounds went from 5 to 3." in log(ada)
    assert ok(event.edit(points=[3, 1]))["options"]["target"] == 1
    now = ok(event.edit(game="gazump", format="league"))
    assert (now["table_size"], now["rounds"], now["matches_each"]) == (4, None, 3)
    assert problem(event.edit(rounds=2)) == (400, "malformed")
    assert len(event.standings()) == 2


@pytest.mark.parametrize(
    "fixed",
    [
        {"game": "jazzy_gops"},
        {"format": "league"},
        {"table_size": 3},
        {"points": [1]},
        {"real_cards": False},
        {"rounds": 1},
    ],
)
def test_a_setting_that_can_no_longer_change_gets_409_and_changes_nothing(club, ada, fixed):
    event = cup(ada, join(club, 4), "gazump")
    event.finish_all()
    ok(event.seat(2))
    before = ada.read(event.path)
    assert problem(event.edit(name="Summer", **fixed)) == (409, "setting_fixed")
    assert ada.read(event.path) == before
    assert ok(event.edit(**before | {"name": "Summer"}))["name"] == "Summer"


def test_rounds_the_final_and_the_pace_change_while_it_runs(club, ada, time):
    event = cup(ada, join(club, 3), real_cards=False, rounds=5, turn_seconds=60)
    ok(event.edit(rounds=1, final_table=True, turn_seconds=120))
    event.finish_all()
    ok(event.seat(2))
    assert [ada.match(t["match"])["turn_seconds"] for t in event.tables()] == [60, 120]
    for change in ({"rounds": 2}, {"final_table": False}):
        assert problem(event.edit(**change)) == (409, "setting_fixed")


def test_cutting_the_rounds_to_those_played_ends_it_and_then_only_its_name_changes(club, ada):
    event = cup(ada, join(club, 3))
    event.finish_all()
    assert ok(event.edit(rounds=1))["status"] == "finished"
    assert problem(event.edit(rounds=2)) == (409, "setting_fixed")
    assert saved_from_the_page(event, name="Summer").status_code == 302
    assert ada.read(event.path)["name"] == "Summer"


def test_a_league_ends_by_its_new_last_day(club, ada, time):
    event = league(ada, join(club, 3), ends_at="2025-03-02T00:00Z")
    assert problem(event.edit(ends_at="2025-02-01T00:00Z")) == (400, "malformed")
    saved_from_the_page(event, last_day="2025-03-02")
    time.passes(hours=25)
    assert event.status == "running"
    time.passes(hours=24)
    assert event.status == "finished"


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        {"turn_seconds": 45, "options": {"target": 60}, "ends_at": "2025-04-01T19:30Z"},
        {"game": "gazump", "table_size": 3, "points": [2.5, 1], "matches_each": 29},
    ],
)
def test_the_form_changes_only_what_was_typed(club, ada, time, settings, start):
    event = league(ada, join(club, 4), start=start, at_once=1, **settings)
    before = ada.read(event.path)
    assert saved_from_the_page(event, name="Summer").status_code == 302
    after = ada.read(event.path)
    assert {key for key in after if after[key] != before[key]} == {"name", "version"}


def test_guests_are_not_left_in_a_cup_on_phones(club, ada):
    event = cup(ada, [ada], start=False)
    ok(event.post("entrants", {"player": "Di", "add_guest": True}))
    assert "withdraw Di first" in event.edit(real_cards=False).json()["detail"]


def test_the_page_shows_every_setting(club, ada, bo):
    page = cup(ada, [], "gazump", rounds=5, table_size=3, points=[4, 1], start=False).page(by=bo)
    for said in ("with real cards", "rounds 5", "Final none", "a table 3", "place 4, 1, 0"):
        assert said in page


def test_one_that_nobody_played_in_is_deleted_with_its_matches_called_off(club, ada):
    people = join(club, 3)
    unplayed, played = (cup(ada, people, real_cards=False) for _ in range(2))
    (idle,), (moved,) = ([t["match"] for t in each.tables()] for each in (unplayed, played))
    ok(people[0].move(moved, people[0].match(moved)["legal_moves"][0]))
    assert problem(ada.request("DELETE", played.path)) == (409, "has_results")
    assert ada.request("DELETE", unplayed.path).status_code == 204
    assert (Tournament.objects.count(), ada.match(idle)["abandonment"]) == (1, "deleted")
    assert "ada deleted Spring" in log(ada)
    assert people[0].browser.get("/").status_code == 200


def test_the_page_asks_before_a_change_ends_the_cup(club, ada):
    event = cup(ada, join(club, 3))
    event.finish_all()
    assert "this ends the cup now" in saved_from_the_page(event, rounds=1).text
    assert event.status == "running"
    saved_from_the_page(event, rounds=1, sure="")
    assert event.status == "finished"
