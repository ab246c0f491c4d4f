"""Everyone gets the same luck, once, and the board ranks them."""

from random import Random

import pytest

from games.clubs.services.clubs import found_club
from games.matches.services import writer
from games.models import Match
from tests.daily.helpers import DAILY, play, play_on, prizes_of, review_all, start
from tests.pages import read
from tests.people import follow, ok, problem

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "club", "quick_bots")]


def bids_of(person, match):
    return [
        (each["seat"], each["card"], each.get("ace"))
        for each in person.events(match["id"])
        if each["type"] == "bid"
    ]


def test_a_member_has_one_try_with_no_hint_clock_rating_or_notice(ada):
    first, again = ada.post(DAILY), ada.post(DAILY)
    match = first.json()
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, match["id"])
    assert match["players"] == ["ada", "bot:strong", "bot:strong"]
    assert (match["daily"], match["rated"], match["deadline"]) == ("2025-03-01", False, None)
    assert problem(ada.get(f"/matches/{match['id']}/hint/")) == (409, "no_hint")
    assert "Hint" not in read(ada, f"/matches/{match['id']}/")
    assert play_on(ada, match)["status"] == "finished"
    assert (start(ada)["id"], start(ada, day="2025-03-01")["id"]) == (match["id"],) * 2
    assert follow(ada, "/me/feed/") == []


def test_those_who_play_alike_get_the_same_whatever_changes_in_the_bots(ada, bo, cy, monkeypatch):
    first = play(ada)
    monkeypatch.setattr(writer, "rng", Random(99))
    monkeypatch.setattr(writer, "strategy_of", lambda *_: lambda view, moves, rng: moves[0])
    assert bids_of(bo, play(bo)) == bids_of(ada, first)
    parted = play_on(cy, play_on(cy, start(cy), most=3), pick=0)
    assert prizes_of(cy, parted) == prizes_of(ada, first)
    # The bots have bid for the fourth prize before cy strays.
    assert bids_of(cy, parted)[:11] == bids_of(ada, first)[:11]
    assert bids_of(cy, parted)[11] != bids_of(ada, first)[11]


def test_a_bid_by_a_plan_meets_the_same_bids(ada, bo, time):
    first = play(ada)
    tricks = [each["trick"] for each in ada.events(first["id"]) if "trick" in each]
    plan = {each["prize"][0]: each["bids"][0] for each in tricks[::-1]}
    match = start(bo)
    ok(bo.put(f"/matches/{match['id']}/orders/", {"deal": 0, "plan": plan}))
    while (match := play_on(bo, bo.match(match["id"])))["status"] == "active":
        time.passes(seconds=1)
    assert [each["trick"] for each in bo.events(match["id"]) if "trick" in each] == tricks


def test_another_day_or_club_has_other_prizes(ada, time):
    found_club(ada.player, "elm", "Elm")
    dealt = [play(ada), play_on(ada, ok(ada.post("/clubs/elm/daily/")))]
    time.passes(days=1)
    assert len({tuple(prizes_of(ada, each)) for each in [*dealt, play(ada)]}) == 3


@pytest.mark.slow
@pytest.mark.about_the_database
def test_the_board_ranks_by_points_and_has_each_reviews_accuracy(ada, bo, cy):
    matches = {"ada": play(ada), "bo": play(bo), "cy": play(cy, pick=0)}
    points = {name: each["result"]["scores"][0] for name, each in matches.items()}
    assert points["ada"] == points["bo"] != points["cy"]
    assert {line["accuracy"] for line in ada.read(DAILY)["results"]} == {None}
    review_all()
    board = ada.read(DAILY)
    assert [line["points"] for line in board["results"]] == sorted(points.values(), reverse=True)
    for line in board["results"]:
        assert line["match"] == matches[line["player"]]["id"]
        assert line["rank"] == 1 + sum(each > line["points"] for each in points.values())
        story = ada.read(f"/matches/{line['match']}/review/")["stories"][0]
        assert line["accuracy"] == story["accuracy"] is not None
    (own,) = (line for line in board["results"] if line["player"] == "ada")
    title, score, bar, url = board["share"].splitlines()
    assert (title, score) == ("Oak Street’s daily deal of 1 March", f"{points['ada']} points")
    assert bar.endswith(f"accuracy {int(own['accuracy'] + 0.5)}")
    assert url.endswith("/clubs/oak/daily/?day=2025-03-01")
    tricks = ada.read(f"{DAILY}tricks/")["results"]
    assert [each["decision"] for each in tricks] == [
        each
        for each in ada.read(f"/matches/{own['match']}/review/")["decisions"]
        if not each["seat"]
    ]


def test_the_tricks_show_what_the_others_bid_and_where_paths_parted(ada, bo, cy):
    play(bo)
    play_on(cy, play_on(cy, start(cy), most=3), pick=0)
    assert problem(ada.get(f"{DAILY}tricks/")) == (403, "play_it_first")
    play(ada)
    tricks = ada.read(f"{DAILY}tricks/")["results"]
    bos, cys = (
        [next((o for o in each["others"] if o["player"] == name), {}) for each in tricks]
        for name in ("bo", "cy")
    )
    assert [each["move"] for each in bos] == [each["move"] for each in tricks]
    assert not any(each["parts_here"] or not each["same_position"] for each in bos)
    assert [n for n, each in enumerate(cys) if each.get("parts_here")] == [3]
    assert [each["same_position"] for each in cys[:5]] == [True] * 4 + [False]
    page = read(ada, DAILY)
    assert page.count("Here you parted from") == page.count("Here you parted from cy.") == 1


def test_whoever_resigns_or_is_voided_is_off_the_board_and_has_no_second_try(ada, bo, time):
    resigned, voided = start(bo), play(ada)
    ok(bo.act(resigned["id"], "resign"))
    for _ in range(3):
        time.passes(seconds=1)
    assert start(bo)["status"] == "finished"
    ok(ada.post(f"/matches/{voided['id']}/void/", {"reason": "A test"}))
    assert (bo.read(DAILY)["results"], bo.read(DAILY)["streak"]) == ([], 0)
    assert "You resigned, so your try is used" in read(bo, DAILY)


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("2025-03-02", (404, "not_found")),
        ("2001-01-01", (404, "not_found")),
        ("9999-12-31", (400, "malformed")),
        ("Tuesday", (400, "malformed")),
    ],
)
def test_a_day_with_no_deal_is_refused(ada, day, expected):
    assert problem(ada.post(DAILY, {"day": day})) == expected
    assert ada.browser.get(DAILY, {"day": day}).status_code == expected[0]
    assert not Match.objects.exists()
