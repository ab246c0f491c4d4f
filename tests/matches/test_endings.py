"""Every page tells how a match stands, and how it ended."""

from datetime import timedelta

import pytest

from analytics.analyses.catch_up import catch_up_fully
from analytics.ratings.selectors.changes import rating_changes
from games.matches.services.voiding import set_void_reason
from games.models import Abandonment, Match
from tests.figures.helpers import analysed, table
from tests.pages import read, words
from tests.people import ok, play_to_the_end, start_match
from tests.records import NEW_YEAR, ONE_DEAL, simulated

pytestmark = pytest.mark.django_db


def ratings(reader):
    return {row["player"]: round(row["rating"]) for row in table(reader, "leaderboard", "gazump")}


def test_the_end_shows_each_change_of_rating_and_keeps_it_after_later_matches(club, ada, bo):
    before, shown = {"ada": 1500, "bo": 1500}, {}
    for seed in range(3):
        match = play_to_the_end(*start_match("gazump", [ada, bo], club="oak"), seed)
        path = f"/matches/{match['id']}/"
        assert "ratings are being worked out" in read(ada, path)
        catch_up_fully()
        after = ratings(ada)
        scores = dict(zip(match["players"], match["result"]["scores"], strict=True))
        shown[path] = [f"{n} {scores[n]} {after[n]} {after[n] - before[n]:+d}" for n in after]
        before = after
    for path, rows in shown.items():
        assert all(row in read(ada, page) for row in rows for page in (path, f"{path}review/"))


def test_imported_matches_that_ended_at_one_moment_each_have_their_own_change(club, ada):
    at = (NEW_YEAR + timedelta(days=1)).isoformat()
    analysed(club, [simulated("gazump", ["ada", "bo"], seed, finished_at=at) for seed in range(4)])
    gains = [rating_changes(match)[ada.player.pk].gain for match in Match.objects.all()]
    assert 1500 + sum(gains) == ratings(ada)["ada"]
    won = [match.seats.get(player=ada.player).rank == 1 for match in Match.objects.all()]
    assert [gain > 0 for gain in gains] == won


def test_a_match_that_changes_no_rating_says_why(club, ada, bo):
    def end_of(rival="bo", **settings):
        match_id = ok(
            ada.post("/matches/", {"game": "gazump", "players": ["ada", rival], **settings})
        )["id"]
        bo.act(match_id, "join")
        ok(ada.act(match_id, "resign"))
        return match_id

    voided = end_of(club="oak")
    set_void_reason(ada.player, voided, "A test")
    for match_id, why in {
        voided: "it is voided",
        end_of(): "it is in no club",
        end_of(club="oak", rated=False): "it is unrated",
        end_of("bot:random", club="oak"): "a bot played",
    }.items():
        assert f"No rating changes, since {why}." in read(ada, f"/matches/{match_id}/")


@pytest.mark.parametrize("presence", ["away", "resigned"])
def test_a_seat_that_has_left_is_marked_at_home_at_the_end_in_lists_and_in_the_review(
    time, club, ada, bo, cy, presence
):
    match_id, seated = start_match(
        "jazzy_gops", [ada, bo, cy], club="oak", options=ONE_DEAL, turn_seconds=100
    )
    if presence == "resigned":
        ok(ada.act(match_id, "resign"))
    while "".join(set(ada.match(match_id)["presence"]) - {"present"}) != presence:
        for person, index in ((bo, 0), (cy, -1)):
            ok(person.move(match_id, person.match(match_id)["legal_moves"][index]))
        time.passes(seconds=100)
    home = read(ada, "/")
    assert {"away": "You are marked away", "resigned": "You resigned"}[presence] in home
    assert "Waiting for others" not in home
    play_to_the_end(match_id, seated)
    path = f"/matches/{match_id}/"
    for page in ("/", "/matches/", "/clubs/oak/", "/clubs/oak/matches/", path, f"{path}review/"):
        assert f"ada {presence}" in read(bo, page)
    assert "Those who were present at the end rank first" in read(bo, path)


def test_a_vacation_shows_at_home_and_at_the_table(time, ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy])
    ok(ada.put("/me/vacation/", {"days": 3}))
    assert "You are on vacation for another 3 days" in read(ada, "/")
    assert "ada on vacation" in read(bo, f"/matches/{match_id}/")
    time.passes(days=3, seconds=-1)
    ok(ada.request("DELETE", "/me/vacation/"))
    assert "vacation" not in read(ada, "/")


@pytest.mark.parametrize(
    "why", [Abandonment.CANCELLED, Abandonment.EXPIRED, Abandonment.UNATTENDED]
)
def test_a_match_that_is_off_stays_in_every_list_with_the_reason(time, club, ada, bo, why):
    asked = {"game": "gazump", "club": "oak", "players": ["ada", "bo"], "turn_seconds": 100}
    match_id = ok(ada.post("/matches/", asked))["id"]
    if why != Abandonment.EXPIRED:
        ok(
            ada.act(match_id, "cancel")
            if why == Abandonment.CANCELLED
            else bo.act(match_id, "join")
        )
    while ada.match(match_id)["status"] != "abandoned":
        time.passes(days=5)
    for page in ("/", "/matches/", "/clubs/oak/", "/clubs/oak/matches/", f"/matches/{match_id}/"):
        assert why.label in read(bo, page)
    assert ("<bdi>bo</bdi>" in ada.browser.get("/").text) == (why == Abandonment.UNATTENDED)
    assert why.label not in read(bo, "/matches/", result="won")


def test_a_lobby_says_who_declined_and_its_creator_can_change_any_seat(ada, bo, cy):
    match_id = ok(
        ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo", "bot:random"]})
    )["id"]
    path = f"/matches/{match_id}/"
    assert ok(bo.act(match_id, "decline"))["declined"] == [None, "bo", None]
    assert all(text in read(ada, path) for text in ("bo declined", "Invite", "Remove the bot"))
    assert "Invite" not in read(bo, path)
    ada.browser.post(f"{path}seats/1/", {"player": " Cy "})
    ada.browser.post(f"{path}seats/2/", {"player": ""})
    match = ada.match(match_id)
    assert (match["players"], match["declined"]) == (["ada", "cy", None], [None] * 3)
    refused = ada.browser.post(f"{path}seats/2/", {"player": "nobody"}, follow=True)
    assert "nobody" in words(refused.text)


def test_a_rematch_keeps_each_players_orders_and_always_offers_a_way_on(ada, bo, cy):
    match_id, seated = start_match("gazump", [ada, bo, cy], turn_seconds=60)
    for person in (ada, bo):
        ok(person.put(f"/matches/{match_id}/orders/", {"auto_roll": True}))
    play_to_the_end(match_id, seated)
    path = f"/matches/{match_id}/"
    rematch = ada.browser.post(f"{path}rematch/").url.split("/")[-2]
    assert "Go to the rematch" in read(ada, path)
    assert "Accept ada’s rematch Decline" in read(bo, path)
    assert "Next match" not in read(bo, path)
    for person in (bo, cy):
        ok(person.act(rematch, "decline"))
        assert "Join the rematch after all" in read(person, path)
    assert all("cy declined" in read(ada, page) for page in ("/", path))
    bo.browser.post(f"{path}rematch/")
    assert [person.match(rematch)["orders"]["auto_roll"] for person in (ada, bo)] == [True, True]
    ok(ada.act(rematch, "start"))
    assert "New match The rematch has no seat for you." in read(cy, path)


def test_a_rematch_that_is_accepted_in_its_lobby_keeps_the_orders_too(ada, bo):
    match_id, _ = start_match("gazump", [ada, bo])
    ok(bo.put(f"/matches/{match_id}/orders/", {"gazump": "always"}))
    ok(ada.act(match_id, "resign"))
    rematch = ok(ada.act(match_id, "rematch"))["id"]
    assert ok(bo.act(rematch, "join"))["orders"]["gazump"] == "always"
