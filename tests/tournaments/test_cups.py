"""Cup nights, with real cards and on phones, and what goes wrong on one."""

from collections import Counter

import pytest

from games.membership.services.account_deletion import erase_player
from games.tournaments.services import entries
from tests.history.helpers import board, result
from tests.people import ok, problem
from tests.tournaments.events import Event, cup, join

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("real_cards", [True, False])
def test_a_cup_runs_through_its_rounds_and_a_final_to_a_winner(club, ada, time, real_cards):
    event = cup(
        ada, join(club, 7), rounds=2, final_table=True, points=[5, 3, 1], real_cards=real_cards
    )
    for round in (2, 3):
        assert problem(event.seat(round)) == (409, "round_not_over")
        event.finish_all()
        leaders = list(event.standings())
        assert event.seat(round).status_code == 201
    assert sum(event.points().values()) == 2 * (9 + 9 + 3)
    (final,) = event.tables(round=3)
    ranks = [event.standings()[name]["rank"] for name in final["players"]]
    assert max(ranks) <= event.standings()[leaders[2]]["rank"]
    event.finish(final)
    time.passes(seconds=1)
    winner = min(final["players"])
    assert (event.status, next(iter(event.standings()))) == ("finished", winner)
    assert ada.match(event.tables(round=3)[0]["match"])["tournament"] == event.id
    assert sum(played for _, played, _ in board(ada, "jazzy_gops")) == 15
    for page in ("/clubs/oak/", event.path, f"{event.path}screen/"):
        assert f"<bdi>{winner}</bdi> won" in ada.browser.get(page).text
    assert "★ Won" in ada.browser.get(f"/clubs/oak/players/{winner}/").text


def test_a_double_tap_seats_one_round(club, ada):
    event = cup(ada, join(club, 3))
    assert event.post("start").status_code == 200
    event.finish_all()
    assert [event.seat(2).status_code for _ in range(2)] == [201, 200]
    event.finish_all()
    assert (event.seat(2).status_code, problem(event.seat(4))) == (200, (409, "no_such_round"))
    assert [table["round"] for table in event.tables()] == [1, 2]


def test_nobody_sits_out_twice_before_everyone_has_and_a_latecomer_is_last(club, ada):
    *people, late, later, latest = join(club, 7)
    event, out = cup(ada, people, rounds=7), Counter()
    for round in range(1, 8):
        out.update(event.sitting_out(round))
        if round == 1:
            for person in (late, later, latest):
                ok(person.post(f"{event.path}entrants/"))
        event.finish_all()
        if round == 1:
            assert event.points()[late.name] == 0
        if round == 4:
            assert out == dict.fromkeys((each.name for each in people), 1)
        event.seat(round + 1)
    assert set(out.values()) == {1}


def test_leaving_before_a_result_forfeits_the_points_for_sitting_out(club, ada):
    event = cup(ada, join(club, 4))
    (name,) = event.sitting_out(1)
    event.withdraw(name)
    event.finish_all()
    assert event.points()[name] == 0


def test_anyone_at_a_table_enters_its_result_and_only_an_organiser_changes_it(club, ada, bo):
    ok(ada.request("PATCH", "/clubs/oak/", {"members_report": False}))
    p0, p1, _ = people = join(club, 3)
    event = cup(ada, people)
    (table,) = event.tables()
    assert problem(event.report(table, by=bo)) == (403, "not_seated")
    assert problem(event.report(table, ["p0", "p1", "bo"], by=p0)) == (422, "bad_seating")
    assert len({ok(event.report(table, by=person))["match"] for person in (p0, p1)}) == 1
    assert problem(event.report(table, ["p1", "p0", "p2"], by=p1)) == (403, "not_organiser")
    ok(event.seat(2))
    ok(event.report(table, ["p2", "p1", "p0"]))
    assert event.points() == {"p2": 6, "p1": 3, "p0": 0}


def test_a_void_a_correction_and_a_merge_show_at_once(club, ada, bo):
    event = cup(ada, [ada], "gazump", start=False)
    assert problem(event.post("entrants", {"player": "Bob"})) == (404, "not_found")
    ok(event.post("entrants", {"player": "Bob", "add_guest": True}))
    ok(event.post("start"))
    path = f"/matches/{event.finish(event.tables()[0])['match']}/"
    assert event.points() == {"Bob": 6, "ada": 0}
    ok(ada.put(f"{path}result/", result("ada", "Bob")))
    assert problem(ada.put(f"{path}result/", result("ada", "cy"))) == (422, "bad_seating")
    ok(event.seat(2))
    ok(ada.post("/clubs/oak/guests/Bob/merge/", {"into": "bo"}))
    assert event.points() == {"ada": 6, "bo": 0}
    ok(ada.post(f"{path}void/", {"reason": "A misdeal"}))
    ok(event.report(event.tables(round=2)[0], ["bo", "ada"], by=bo))
    assert event.points() == {"bo": 6, "ada": 0}


@pytest.mark.parametrize("real_cards", [True, False])
def test_a_round_that_never_ends_is_settled_and_its_no_show_gets_nothing(club, ada, real_cards):
    event = cup(ada, join(club, 3), real_cards=real_cards)
    (table,) = event.tables()
    for _ in range(2):
        settled = ok(event.post(f"tables/{table['id']}/settle", {"absent": ["p1"]}))
    assert (settled["status"], event.points()) == ("settled", {"p0": 3, "p2": 3, "p1": 0})
    assert real_cards or ada.match(table["match"])["abandonment"] == "settled"
    assert event.seat(2).status_code == 201


def test_a_table_that_nobody_attends_ends_by_its_clock(club, ada, time):
    event = cup(ada, join(club, 3), real_cards=False, turn_seconds=10, rounds=1)
    for _ in range(4):
        time.passes(seconds=11)
    assert (event.status, event.tables()[0]["status"]) == ("finished", "unplayed")
    assert "won" not in ada.browser.get(event.path).text


def test_a_no_show_is_withdrawn_and_the_rest_of_their_table_plays(club, ada):
    event = cup(ada, join(club, 3), "gazump")
    (table,) = event.tables()
    assert "p2 is at this table too" in event.report(table, ["p0", "p1"]).json()["detail"]
    event.withdraw("p2")
    ok(event.report(table, ["p0", "p1"]))
    ok(event.seat(2))
    assert sorted(event.tables(round=2)[0]["players"]) == ["p0", "p1"]


@pytest.mark.parametrize("real_cards", [True, False])
def test_two_players_are_swapped_once_and_only_before_a_result(club, ada, real_cards):
    event = cup(ada, join(club, 7), real_cards=real_cards)
    first, second = event.tables()
    swap = f"tables/{first['id']}/swap"
    one, other, (out,) = first["players"][0], second["players"][0], event.sitting_out(1)
    for _ in range(2):
        ok(event.post(swap, {"leaving": one, "arriving": other}))
    assert one in event.tables()[1]["players"]
    swapped = ok(event.post(swap, {"leaving": other, "arriving": out}))
    assert (out in swapped["players"], event.sitting_out(1)) == (True, {other})
    assert real_cards or sorted(ada.match(swapped["match"])["players"]) == sorted(
        swapped["players"]
    )
    event.finish(event.tables()[1])
    assert problem(event.post(swap, {"leaving": out, "arriving": other})) == (409, "table_over")


@pytest.mark.parametrize("real_cards", [True, False])
def test_a_withdrawal_changes_nobodys_points_and_a_cup_of_too_few_waits(club, ada, real_cards):
    event = cup(ada, join(club, 6), real_cards=real_cards)
    event.finish_all()
    before = event.points()
    event.withdraw("p0")
    assert (event.points(), event.standings()["p0"]["withdrawn"]) == (before, True)
    ok(event.seat(2))
    for name in ("p1", "p2", "p3", "p4"):
        event.withdraw(name)
    assert event.status == "running"


def test_nobody_waits_on_someone_who_left_the_club_or_closed_their_account(club, ada):
    p0, p1, _, _ = people = join(club, 4)
    event = cup(ada, people, "gazump", real_cards=False)
    assert p0.request("DELETE", "/clubs/oak/members/p0/").status_code == 204
    erase_player(p1.player)
    match = ada.match(event.tables()[0]["match"])
    assert match["presence"].count("resigned") == 2
    assert [row["withdrawn"] for row in event.standings().values()].count(True) == 2
    assert problem(event.post("entrants", {"player": "p0"})) == (422, "bad_seating")


def test_it_does_not_close_before_its_last_result_unless_told_to(club, ada):
    event = cup(ada, join(club, 6), rounds=1)
    first, second = event.tables()
    event.finish(first)
    assert (event.status, problem(event.post("finish"))) == ("running", (409, "round_not_over"))
    assert ok(event.post("finish", {"leave_unplayed": True}))["status"] == "finished"
    ok(event.report(second))
    assert sum(event.points().values()) == 18


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"at_once": 2}, "at_once"),
        ({"table_size": 4}, "table_size"),
        ({"points": [1, 3]}, "points"),
        ({"points": ["nan"]}, "points"),
        ({"rounds": 21}, "rounds"),
        ({"options": {"target": 0}}, "target"),
        ({"format": "league", "ends_at": "2001-01-01T00:00Z"}, "future"),
        ({"format": "league", "ends_at": "9999-12-31T23:59Z"}, "before the year"),
    ],
)
def test_a_setting_that_does_not_fit_is_named(club, ada, settings, named):
    body = {"name": "Spring", "game": "jazzy_gops", "format": "cup", **settings}
    assert named in ada.post("/clubs/oak/tournaments/", body).json()["detail"]
    assert not club.tournaments.exists()


def test_entries_have_limits_and_are_safe_to_send_twice(club, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(entries, "MAX_ENTRANTS", 2)
    event = Event(ada, [ada, bo], game="jazzy_gops", format="cup", start=False)
    assert bo.post(f"{event.path}entrants/").status_code == 200
    assert problem(cy.post(f"{event.path}entrants/")) == (422, "too_many")
    assert problem(cy.request("DELETE", f"{event.path}entrants/bo/")) == (403, "not_organiser")
    assert problem(event.post("start")) == (409, "too_few_players")
    assert ok(event.post("cancel"))["status"] == "cancelled"
    assert problem(cy.post(f"{event.path}entrants/")) == (409, "entries_closed")


def test_entrants_hear_of_the_start_their_table_and_the_end(club, ada, bo, cy, time, receiver):
    ok(bo.post("/me/channels/", {"url": receiver.url}))
    event = cup(ada, [ada, bo], "gazump", rounds=1)
    time.passes(seconds=1)
    ok(event.report(event.tables()[0], by=bo))
    time.passes(seconds=1)
    assert [(each["type"], each["text"]) for each in receiver.payloads] == [
        ("tournament_started", "Spring has started."),
        ("new_table", "In Spring, you play ada (round 1, table 1)."),
        ("tournament_over", "Spring is over: ada won."),
    ]


@pytest.mark.parametrize("real_cards", [True, False])
def test_someone_who_left_the_club_is_swapped_out_and_never_seated_again(club, ada, real_cards):
    event = cup(ada, join(club, 4), real_cards=real_cards)
    (table,), (out,) = event.tables(), event.sitting_out(1)
    leaver, other, _ = table["players"]
    assert ada.request("DELETE", f"/clubs/oak/members/{leaver}/").status_code == 204
    swap = f"tables/{table['id']}/swap"
    if not real_cards:
        assert problem(event.post(swap, {"leaving": other, "arriving": out})) == (
            422,
            "bad_seating",
        )
    assert leaver not in ok(event.post(swap, {"leaving": leaver, "arriving": out}))["players"]


def test_a_result_without_a_no_show_can_be_corrected_after_they_come_back(club, ada):
    event = cup(ada, join(club, 3), "gazump")
    event.withdraw("p2")
    (table,) = event.tables()
    match_id = ok(event.report(table, ["p0", "p1"]))["match"]
    ok(event.post("entrants", {"player": "p2"}))
    ok(ada.post(f"/matches/{match_id}/void/", {"reason": "A misdeal"}))
    ok(event.report(table, ["p1", "p0"]))
    assert event.points() == {"p1": 6, "p0": 0, "p2": 0}


def test_a_no_show_at_the_final_does_not_win_it(club, ada):
    event = cup(ada, join(club, 3), rounds=1, final_table=True)
    event.finish_all()
    ok(event.seat(2))
    for absent in ("p1", "p0"):
        ok(event.post(f"tables/{event.tables(round=2)[0]['id']}/settle", {"absent": [absent]}))
    assert list(event.standings()) == ["p1", "p2", "p0"]


def test_a_guest_is_not_merged_with_someone_who_played_in_the_same_round(club, ada):
    event = cup(ada, join(club, 3), "gazump", table_size=2, start=False)
    ok(event.post("entrants", {"player": "Di", "add_guest": True}))
    ok(event.post("start"))
    for name in event.people:
        assert problem(ada.post("/clubs/oak/guests/Di/merge/", {"into": name})) == (
            409,
            "cannot_merge",
        )
