"""No-shows, latecomers, withdrawals and corrections."""

from collections import Counter
from itertools import combinations

import pytest

from tests.clocks import seconds_left
from tests.history.helpers import result
from tests.people import ok, problem
from tests.tournaments.events import cup, join, league

pytestmark = pytest.mark.django_db


def swap(event, table, leaving, arriving, **more):
    body = {"leaving": leaving, "arriving": arriving, **more}
    return event.post(f"tables/{table['id']}/swap", body)


def feed(person):
    return [each["text"] for each in person.read("/me/feed/?limit=200")["results"]]


@pytest.mark.parametrize("withdraw", [False, True])
def test_one_who_is_swapped_out_earns_nothing_and_misses_the_final(club, ada, withdraw):
    event = cup(ada, join(club, 4), rounds=1, final_table=True)
    (table,), (out,) = event.tables(), event.sitting_out(1)
    absent = table["players"][0]
    for _ in range(2):
        ok(swap(event, table, absent, out, withdraw=withdraw))
    event.finish_all()
    row = event.standings()[absent]
    assert (row["points"], row["withdrawn"], sum(event.points().values())) == (0, withdraw, 9)
    assert "You have no table in round 1 of Spring." in feed(event.people[absent])
    ok(event.seat(2))
    assert event.sitting_out(2) == {absent}


def test_a_swap_that_is_undone_gives_back_the_points_for_sitting_out(club, ada):
    event = cup(ada, join(club, 4))
    (table,), (out,) = event.tables(), event.sitting_out(1)
    ok(swap(event, table, table["players"][0], out))
    ok(swap(event, table, out, table["players"][0]))
    event.finish_all()
    assert (event.points()[out], sum(event.points().values())) == (3, 12)


def test_one_who_sat_out_and_is_swapped_in_and_out_for_another_earns_nothing(club, ada):
    event = cup(ada, join(club, 5))
    (table,), (absent, other) = event.tables(), event.sitting_out(1)
    ok(swap(event, table, table["players"][0], absent))
    ok(swap(event, table, absent, other))
    event.finish_all()
    assert sum(event.points().values()) == 9


def test_one_who_has_withdrawn_is_swapped_even_after_another_tables_result(club, ada):
    event = cup(ada, join(club, 7))
    (first, second), (out,) = event.tables(), event.sitting_out(1)
    event.finish(first)
    event.withdraw(absent := second["players"][0])
    assert "Swap" in event.page()
    event.finish(ok(swap(event, second, absent, out)))
    assert sum(event.points().values()) == 18


def test_a_table_shows_whom_it_waits_for_and_who_was_away_is_not_seated(club, ada, time):
    *here, absent = people = join(club, 3)
    event = cup(ada, people, real_cards=False, turn_seconds=10, options={"target": 1})
    match_id = event.tables()[0]["match"]

    def move_all():
        while turns := [(p, m) for p in here if (m := p.match(match_id)["legal_moves"])]:
            for person, moves in turns:
                ok(person.move(match_id, moves[-here.index(person)]))

    move_all()
    assert event.tables()[0]["waiting_for"] == ["p2"]
    assert "p2 to move Withdraw" in event.page()
    assert "p2 to move Withdraw" not in event.page(by=here[0])
    for _ in range(3):
        time.passes(seconds=11)
        move_all()
    assert problem(event.seat(2)) == (409, "too_few_players")
    time.passes(seconds=1)
    assert "It takes 1 more player" in event.page()
    assert "I am back" in event.page(by=absent)
    assert absent.post(f"{event.path}entrants/").status_code == 200
    assert event.seat(2).status_code == 201


def test_the_next_round_goes_ahead_without_one_who_was_away(club, ada, time):
    event = cup(ada, join(club, 3), "gazump", real_cards=False, turn_seconds=10)
    (table,) = event.tables()
    (absent,) = table["waiting_for"]
    time.passes(seconds=11)
    ok(event.post(f"tables/{table['id']}/settle"))
    ok(event.seat(2))
    assert event.sitting_out(2) == {absent}
    assert "say that you are back" in feed(event.people[absent])[-1]


def test_a_vacation_holds_up_a_league_but_not_a_cup(club, ada, time):
    p0, p1, _ = people = join(club, 3)
    ok(p0.put("/me/vacation/", {"days": 2}))
    events = cup(ada, people, real_cards=False, turn_seconds=2), league(ada, people, turn_seconds=2)
    ok(p1.put("/me/vacation/", {"days": 2}))
    left = [[seconds_left(p, each.tables()[0]["match"]) for p in (p0, p1)] for each in events]
    assert left == [[2, 2], [2 + 2 * 86400] * 2]


def test_a_table_that_everybody_has_left_holds_up_nothing_until_one_is_back(club, ada):
    event = cup(ada, join(club, 6))
    first, second = event.tables()
    for name in first["players"]:
        event.withdraw(name)
    assert event.tables()[0]["status"] == "unplayed"
    ok(event.post("entrants", {"player": name}))
    assert "Too few are left to play" in event.page()
    event.withdraw(name)
    event.finish(second)
    assert event.seat(2).status_code == 201


def test_six_players_in_five_rounds_meet_once_each(club, ada):
    event = cup(ada, join(club, 6), "gazump", table_size=2, rounds=5)
    for round in range(2, 6):
        event.finish_all()
        ok(event.seat(round))
    met = Counter(pair for t in event.tables() for pair in combinations(sorted(t["players"]), 2))
    assert len(met) == 15


def test_a_match_lost_to_a_withdrawal_is_worth_the_mean(club, ada):
    event = league(ada, join(club, 3), "gazump", table_size=2, matches_each=2, at_once=1)
    (playing,) = event.tables(status="playing")
    leaver, winner = playing["players"]
    (short,) = set(event.people) - {leaver, winner}
    event.withdraw(leaver)
    assert event.points() == {winner: 6, short: 3, leaver: 0}
    assert f"A match short after a withdrawal: {short}. That is worth 3" in event.page()


@pytest.mark.parametrize("on_the_table", [True, False])
def test_a_correction_that_makes_the_final_wrong_is_told_and_mended(
    club, ada, on_the_table, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr("games.lib.queue._enqueue", lambda task: None)
    event = cup(ada, join(club, 6), rounds=1, final_table=True)
    event.finish_all()
    ok(event.seat(2))
    assert ada.read(f"{event.path}standings/")["wrong_final"] is None
    finalists = event.tables(round=2)[0]["players"]
    table = next(t for t in event.tables(round=1) if len(set(t["players"]) & set(finalists)) == 1)
    order = sorted(table["players"], reverse=True)
    with django_capture_on_commit_callbacks(execute=True):
        if on_the_table:
            ok(event.report(table, order))
        else:
            ok(ada.put(f"/matches/{table['match']}/result/", result(*order, game="jazzy_gops")))
    assert f"{order[0]} belongs in the final, in place of {order[-1]}." in event.page()
    assert "The wrong player is in the final" in ada.browser.get("/").text
    for _ in range(2):
        seated = ok(event.post("final"))["players"]
    assert set(seated) ^ set(finalists) == {order[0], order[-1]}
    assert "in the final" not in event.page() + ada.browser.get("/").text


def test_a_finalist_who_was_swapped_out_is_not_asked_for_again(club, ada):
    event = cup(ada, join(club, 6), rounds=1, final_table=True)
    event.finish_all()
    ok(event.seat(2))
    first, *_, last = event.standings()
    ok(swap(event, event.tables(round=2)[0], first, last))
    assert ada.read(f"{event.path}standings/")["wrong_final"] is None


def test_two_who_sit_out_and_a_latecomer_are_given_a_table(club, ada, bo):
    event = cup(ada, join(club, 5))
    event.finish_all()
    ok(event.seat(2))
    out, before = event.sitting_out(2), sum(event.points().values())
    assert "Give them a table" not in event.page()
    ok(bo.post(f"{event.path}entrants/"))
    assert "Give them a table" in event.page()
    seated = event.tables(round=2)[0]["players"][0]
    assert problem(event.post("tables", {"players": [*out, seated]})) == (422, "bad_seating")
    asked = {"players": [*out, "bo"]}
    assert [event.post("tables", asked).status_code for _ in range(2)] == [201, 200]
    event.finish_all()
    assert sum(event.points().values()) == before + 18


def test_the_last_round_says_why_nobody_can_enter(club, ada, bo):
    event = cup(ada, join(club, 3), rounds=1)
    why = "The last round is seated, so nobody else can enter."
    assert bo.post(f"{event.path}entrants/").json()["detail"] == why
    assert why in event.page(by=bo)
    assert why in event.page("entrants/")


def test_withdraw_says_what_will_happen_and_it_does(club, ada):
    p0, *_ = people = join(club, 3)
    event = cup(ada, people, rounds=1, final_table=True)
    event.finish_all()
    said = event.page(f"entrants/{p0.player.public_id}/withdraw/")
    assert "can enter again until the final is seated" in said
    assert "the cup will wait for its organiser" in said
    event.withdraw("p0")
    assert (event.status, problem(event.seat(2))) == ("running", (409, "too_few_players"))
    ok(p0.post(f"{event.path}entrants/"))
    ok(event.seat(2))
    for name in ("p1", "p2"):
        event.withdraw(name)
    said = event.page(f"entrants/{p0.player.public_id}/withdraw/", by=p0)
    assert "you cannot enter again. No table will be left to play, so this ends Spring" in said
    event.withdraw("p0")
    assert event.status == "finished"


@pytest.mark.parametrize("game", ["gazump", "jazzy_gops"])
def test_a_tables_form_explains_only_its_own_games_scores(club, ada, game):
    event = cup(ada, join(club, 3), game)
    form = event.page(f"tables/{event.tables()[0]['id']}/result/")
    assert ("In Gazump" in form) == (game == "gazump")
