from functools import partial

import pytest
from django.db import connection

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from analytics.models import Ladder
from games.models import Match, MatchEvent
from games.rules.record import verdict
from tests.concurrency.threads import at_the_same_instant
from tests.figures.helpers import all_figures
from tests.people import PASSWORD, Person, ok, start_match
from tests.records import ONE_DEAL, season_of, store
from tests.tournaments.events import cup, join

pytestmark = pytest.mark.django_db(transaction=True)


def statuses(*calls):
    return sorted(reply.status_code for reply in at_the_same_instant(*calls))


def test_three_bids_at_the_same_instant_all_land_trick_after_trick(ada, bo, cy):
    match_id, seated = start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL)
    while (match := ada.match(match_id))["status"] == "active":
        bids = []
        for seat in match["waiting_on"]:
            moves = seated[seat].match(match_id)["legal_moves"]
            bids.append(partial(seated[seat].move, match_id, moves[-seat % len(moves)]))
        assert statuses(*bids) == [201] * len(bids)
    assert verdict(ada.read(f"/matches/{match_id}/record/"))["ranks"] == match["result"]["ranks"]


def test_one_move_sent_ten_times_at_once_lands_once(ada, bo):
    match_id, seated = start_match("gazump", [ada, bo])
    roll = partial(seated[0].move, match_id, {"turn": 0, "type": "roll"})
    assert statuses(*[roll] * 10) == [200] * 9 + [201]
    assert MatchEvent.objects.filter(data__type="roll").count() == 1


def test_of_different_moves_for_one_turn_just_one_lands(ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy])
    bids = [partial(ada.move, match_id, move) for move in ada.match(match_id)["legal_moves"][:6]]
    assert statuses(*bids) == [201] + [409] * 5


def test_one_open_seat_goes_to_one_of_those_who_reach_for_it(ada, bo, cy, outsider):
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None]}))["id"]
    joins = [partial(person.post, f"/matches/{match_id}/join/") for person in (bo, cy, outsider)]
    assert statuses(*joins) == [200, 409, 409]
    assert MatchEvent.objects.count() == 1


def test_members_who_play_the_daily_deal_in_step_get_one_try_each_and_the_same_luck(
    club, ada, bo, cy, quick_bots
):
    people = (ada, bo, cy)
    starts = [partial(each.post, "/clubs/oak/daily/") for each in people]
    assert statuses(*starts * 2) == [200] * 3 + [201] * 3
    matches = [ok(start()) for start in starts]
    while matches[0]["legal_moves"]:
        pairs = zip(people, matches, strict=True)
        bids = [partial(each.move, own["id"], own["legal_moves"][0]) for each, own in pairs]
        matches = list(map(ok, at_the_same_instant(*bids)))
        assert matches[0]["state"] == matches[1]["state"] == matches[2]["state"]


def test_one_idempotency_key_sent_many_times_at_once_makes_one_match(ada):
    body = {"game": "gazump", "players": ["ada", None]}
    assert (
        statuses(*[partial(ada.post, "/matches/", body, **{"Idempotency-Key": "k"})] * 5)
        == [201] * 5
    )
    assert Match.objects.count() == 1


def test_a_name_goes_to_one_of_those_who_ask_at_once():
    bodies = [{"username": name, "password": PASSWORD} for name in ("di", "Di", "DI")]
    assert statuses(*[partial(Person().post, "/players/", body) for body in bodies]) == [
        201,
        409,
        409,
    ]


def test_imports_and_workers_side_by_side_count_each_match_once(club, ada):
    records = season_of("gazump", 60)
    reports = at_the_same_instant(*[partial(store, club, records)] * 2)
    assert sum(reports) == 60
    at_the_same_instant(catch_up_fully, catch_up_fully, catch_up_fully)
    figures = all_figures(ada)
    assert rebuild_figures() == 60
    assert all_figures(ada) == figures


def test_last_results_and_taps_at_the_same_instant_move_a_cup_on_once(club, ada):
    event = cup(ada, join(club, 4), "gazump", real_cards=False, rounds=2, table_size=2)
    event.finish_all()
    assert statuses(*[partial(event.seat, 2)] * 4) == [200, 200, 200, 201]
    at_the_same_instant(*(partial(event.finish, table) for table in event.tables(round=2)))
    assert (event.status, len(event.tables())) == ("finished", 4)


def test_the_first_messages_of_a_thread_at_the_same_instant_all_land(club, ada, bo, cy):
    says = [partial(each.post, "/clubs/oak/messages/", {"text": "Hi"}) for each in (ada, bo, cy)]
    assert statuses(*says) == [201] * 3
    assert ada.read("/me/unread/")["results"][0]["count"] == 2


def meanwhile(table, act):
    """Has another connection act just before this one first reads the table."""
    pending = [act]

    def interrupt(execute, sql, *rest):
        if pending and f'FROM "{table}"' in sql:
            at_the_same_instant(pending.pop())
        return execute(sql, *rest)

    return connection.execute_wrapper(interrupt)


def test_a_reader_sees_a_match_and_its_seats_from_before_a_move_between_the_reads(ada, bo):
    match_id, (first, second) = start_match("gazump", [ada, bo])
    before = first.match(match_id)
    with meanwhile("games_seat", partial(second.act, match_id, "resign")):
        assert first.match(match_id) == before
    assert first.match(match_id)["status"] == "finished"


def test_a_page_is_whole_though_its_match_ends_while_it_is_read(ada, bo):
    match_id, (first, second) = start_match("gazump", [ada, bo])
    browser = first.browser
    with meanwhile("games_seat", partial(second.act, match_id, "resign")):
        assert "Roll" in browser.get(f"/matches/{match_id}/").text


def test_seasons_that_come_and_go_during_analysis_leave_the_figures_right(club, ada):
    add = partial(
        ada.post,
        "/clubs/oak/seasons/",
        {"name": "All", "first_day": "2000-01-01", "last_day": "2099-01-01"},
    )
    records = season_of("gazump", 24)
    for start in range(0, 24, 6):
        store(club, records[start : start + 3])
        season = ok(at_the_same_instant(add, catch_up_fully)[0])
        catch_up_fully()
        assert Ladder.objects.exclude(season=None).get().matches == start + 3
        store(club, records[start + 3 : start + 6])
        remove = partial(ada.request, "DELETE", f"/clubs/oak/seasons/{season['id']}/")
        assert at_the_same_instant(remove, catch_up_fully)[0].status_code == 204
