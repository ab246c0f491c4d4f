"""A club's changes. test_any_history.py holds a mirror to the archive through any of them."""

import pytest

from games.history.services import changes
from games.membership.services.account_deletion import erase_player
from games.models import Feed, Match, Player
from tests.history.helpers import Mirror, result
from tests.pages import is_held
from tests.people import follow, ok, problem, start_match
from tests.records import season_of, store

pytestmark = pytest.mark.django_db

CHANGES = "/clubs/oak/changes/"


def test_only_what_changed_is_sent_again(club, ada, bo, cy):
    store(club, season_of("gazump", 3, ("ada", "cy")))
    theirs = ok(ada.post("/clubs/oak/results/", result("ada", "bo")))["id"]
    running, _ = start_match("gazump", [ada, cy], club="oak")
    first = follow(ada, CHANGES)
    finished = Match.objects.exclude(public_id=running).order_by("finished_at")
    assert [each["match"] for each in first] == [each.public_id for each in finished]
    season = {"name": "All", "first_day": "2024-01-01", "last_day": "2999-01-01"}
    ok(ada.post("/clubs/oak/seasons/", season))
    assert follow(ada, CHANGES, first[-1]["id"]) == []
    Player.objects.filter(username="bo").update(username="Bob")
    (renamed,) = follow(ada, CHANGES, first[-1]["id"])
    assert (renamed["match"], renamed["record"]["players"]) == (theirs, ["ada", "Bob"])


def test_a_closed_account_wakes_a_mirror_and_its_name_is_in_no_entry(club, ada, bo):
    ok(ada.post("/clubs/oak/results/", result("ada", "bo")))
    (change,) = follow(ada, CHANGES)
    held = ada.get(f"{CHANGES}?after={change['id']}&wait=60")
    assert is_held(held)
    erase_player(bo.player)
    assert not is_held(held)
    names = [each["record"]["players"][1] for each in follow(ada, CHANGES)]
    assert [name[:13] for name in names] == ["Former player"] * 2


def test_a_page_of_long_matches_stops_short_and_goes_on(club, ada, monkeypatch):
    store(club, season_of("gazump", 3))
    monkeypatch.setattr(changes, "EVENTS_PER_PAGE", 2)
    assert len(ada.read(CHANGES)["results"]) == 1
    assert Mirror(ada).caught_up() == Mirror(ada).archive()


def test_an_id_that_a_restore_lost_is_refused_even_after_later_changes(club, ada, time):
    store(club, season_of("gazump", 2))
    kept, lost = (each["id"] for each in follow(ada, CHANGES))
    club.changes.filter(number=lost).delete()
    Feed.objects.update(last=kept)
    time.passes(hours=1)
    ok(ada.post("/clubs/oak/results/", result("ada", "bo", date="2025-01-01")))
    assert problem(ada.get(f"{CHANGES}?after={lost}")) == (410, "gone")
    assert len(follow(ada, CHANGES, kept)) == 1
