"""Leagues, whose matches start by themselves."""

from collections import Counter
from itertools import combinations

import pytest

from games.tournaments.services import progress
from tests.people import ok, problem
from tests.tournaments.events import join, league

pytestmark = pytest.mark.django_db


def play_out(event, time, most_at_once=3):
    while playing := event.tables(status="playing"):
        busy = Counter(name for table in playing for name in table["players"])
        assert max(busy.values()) <= most_at_once
        waiting = event.tables(status="waiting")
        assert all(max(busy[name] for name in t["players"]) == most_at_once for t in waiting)
        event.finish(playing[-1])
        time.passes(seconds=1)


def test_seven_players_each_meet_everyone_once_and_it_ends_with_its_last_result(club, ada, time):
    event = league(ada, join(club, 7), matches_each=2, at_once=1)
    met = Counter(pair for t in event.tables() for pair in combinations(sorted(t["players"]), 2))
    assert (len(met), met.total(), ada.read(event.path)["matches_each"]) == (21, 21, 3)
    assert problem(ada.post(f"{event.path}entrants/")) == (409, "entries_closed")
    play_out(event, time, most_at_once=1)
    assert event.status == "finished"
    assert {row["played"] for row in event.standings().values()} == {3}
    assert event.points()["p0"] == 18


def test_a_matchs_end_starts_the_next_with_no_worker(
    club, ada, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr("games.lib.queue._enqueue", lambda task: None)
    event = league(ada, join(club, 2), "gazump", matches_each=2, at_once=1)
    with django_capture_on_commit_callbacks(execute=True):
        event.finish_all()
    assert [table["status"] for table in event.tables()] == ["played", "playing"]


def test_a_large_league_starts_over_a_few_ticks(club, ada, time, monkeypatch):
    monkeypatch.setattr(progress, "STARTS_AT_ONCE", 2)
    event = league(ada, join(club, 3))
    assert len(event.tables(status="playing")) == 2
    time.passes(seconds=1)
    assert len(event.tables(status="playing")) == 3


def test_it_ends_at_its_time_whatever_is_unplayed_and_whoever_is_away(club, ada, time):
    p0, *_ = people = join(club, 3)
    event = league(ada, people, at_once=1, ends_at="2025-03-02T00:00Z")
    event.finish_all()
    ok(p0.put("/me/vacation/", {"days": 5}))
    time.passes(seconds=1)
    (late,), before = event.tables(status="playing"), event.points()
    time.passes_unseen(days=1)
    # It ends after the league, though before any sweep has seen that.
    event.finish(late)
    time.passes(seconds=1)
    assert (event.status, event.points()) == ("finished", before)
    assert [table["status"] for table in event.tables()] == ["played", "unplayed", "unplayed"]
    assert ada.match(late["match"])["rated"]


@pytest.mark.parametrize("game", ["jazzy_gops", "gazump"])
def test_after_a_withdrawal_the_others_still_get_their_matches(club, ada, time, game):
    event = league(ada, join(club, 7), game, at_once=1)
    leaver = min(set(event.people) - set(event.tables(status="playing")[0]["players"]))
    event.withdraw(leaver)
    assert not any(leaver in table["players"] for table in event.tables(status="waiting"))
    play_out(event, time, most_at_once=1)
    played = {row["played"] for name, row in event.standings().items() if name != leaver}
    assert (event.status, played) == ("finished", {ada.read(event.path)["matches_each"]})


def test_it_ends_when_all_but_one_have_withdrawn(club, ada):
    event = league(ada, join(club, 4), at_once=1)
    for name in ("p0", "p1", "p2"):
        event.withdraw(name)
    assert event.status == "finished"
    assert ada.read("/matches/?club=oak&status=active")["results"] == []


def test_a_fault_in_moving_on_spoils_no_move_and_is_left_to_the_sweep(
    club, ada, time, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr("games.lib.queue._enqueue", lambda task: None)
    event = league(ada, join(club, 2), "gazump", matches_each=1)
    with monkeypatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
        patch.setattr(progress, "advance", lambda tournament: 1 / 0)
        event.finish_all()
    assert event.status == "running"
    time.passes(seconds=1)
    assert event.status == "finished"
