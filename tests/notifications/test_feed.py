"""A player's feed."""

import pytest

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.lib import feeds
from games.membership.services.account_deletion import erase_player
from games.models import Club, Notice, NoticeKind
from games.notifications.services.alerts import alert_players
from games.notifications.services.outbox import delete_old_notices
from games.notifications.wording import WORDERS
from tests.history.helpers import result
from tests.pages import is_held
from tests.people import follow, ok, problem, start_match
from tests.records import season_of, store
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db


def feed(person, after=0):
    return follow(person, "/me/feed/", after)


def told(person, *kinds):
    return [each["text"] for each in feed(person) if not kinds or each["type"] in kinds]


def say(person, text, where="/clubs/oak", **more):
    return ok(person.post(f"{where}/messages/", {"text": text, **more}))["id"]


def test_every_kind_has_its_words():
    assert set(WORDERS) == set(NoticeKind.values)


def test_a_match_is_told_from_its_invitation_to_its_rating_and_its_voiding(club, ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    message = say(cy, "Good\nluck", f"/matches/{match_id}")
    for person in (ada, cy):
        ok(person.act(match_id, "resign"))
    catch_up_fully()
    match, entries = bo.match(match_id), feed(bo)
    others = " and ".join(name for name in match["players"] if name != "bo")
    change = match["rating_changes"][match["seat"]]
    ok(ada.post(f"/matches/{match_id}/void/", {"reason": "A test"}))
    entries += feed(bo, entries[-1]["id"])
    assert [each["type"] for each in entries] == [
        *("invitation", "match_started", "your_turn", "message", "resigned", "resigned"),
        *("match_over", "rating", "result_changed"),
    ]
    assert entries[2]["text"] == f"It is your turn in Jazzy Gops with {others}."
    assert (entries[3]["message"], entries[3]["text"][-11:]) == (message, ": Good luck")
    assert entries[7]["rating"] == change
    assert entries[7]["text"] == (
        f"You gained {change['gain']} rating points in Jazzy Gops with {others}, "
        f"from 1500 to {change['after']}."
    )
    assert {(each["match"], each["club"]) for each in entries} == {(match_id, "oak")}
    assert all(bo.browser.get(each["url"]).status_code == 200 for each in entries[2:4])
    assert feed(bo) == entries
    page = bo.browser.get("/feed/").text
    assert (entries[7]["text"] in page, "It is your turn" in page) == (True, False)


def test_whoever_is_marked_away_or_declined_is_told(time, ada, bo, cy):
    lobby = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))["id"]
    ok(bo.act(lobby, "decline"))
    assert told(ada) == ["bo will not play your match of Gazump."]
    start_match("jazzy_gops", [ada, bo, cy], turn_seconds=2)
    for _ in range(3):
        time.passes(seconds=2)
    assert told(cy, "away")[0].startswith("You missed three deadlines in Jazzy Gops with")


def test_a_rating_is_told_once_for_each_result_and_never_for_an_import(club, ada, bo):
    match_id = ok(ada.post("/clubs/oak/results/", result("ada", "bo")))["id"]
    catch_up_fully()
    store(club, season_of("gazump", 3, ("ada", "bo")))
    rebuild_figures()
    assert [each["type"] for each in feed(ada)] == ["match_over", "rating"]
    assert told(ada)[0].startswith("You entered a result")
    ok(ada.put(f"/matches/{match_id}/result/", result("bo", "ada")))
    catch_up_fully()
    assert [text.split()[1] for text in told(ada, "rating")] == ["gained", "lost"]
    assert [text.split()[1] for text in told(bo, "rating")] == ["lost", "gained"]


def test_each_round_of_a_cup_keeps_its_own_table(club, ada, bo, cy):
    event = cup(ada, [ada, bo], "gazump", rounds=2)
    event.finish_all()
    ok(event.seat(2))
    event.finish_all()
    entries = [each for each in feed(bo) if each["tournament"] == event.id]
    assert sorted(each["text"] for each in entries) == [
        "In Spring, you play ada (round 1, table 1).",
        "In Spring, you play ada (round 2, table 1).",
        "Spring has started.",
        "Spring is over: ada won.",
    ]


def test_each_message_is_one_entry_and_its_author_has_none(club, ada, bo, cy):
    say(ada, "Hello @bo")
    say(ada, "Friday, @cy", announce=True)
    alert_players([bo.player], "Look", "/")
    assert [each["type"] for each in feed(bo)] == ["mention", "announcement", "alert"]
    assert [each["type"] for each in feed(cy)] == ["message", "mention"]
    assert feed(ada) == []


def test_nothing_stays_of_a_muted_player_a_deleted_message_or_a_closed_account(club, ada, bo, cy):
    ok(cy.post("/matches/", {"game": "gazump", "players": ["cy", "bo"]}))
    say(cy, "Hello @bo")
    deleted = say(ada, "Oops")
    say(ada, "Right")
    assert len(feed(bo)) == 4
    ada.request("DELETE", f"/messages/{deleted}/")
    ok(bo.put("/me/mutes/cy/", None))
    assert told(bo) == ["ada said in Oak Street: Right"]
    assert "Hello" not in bo.browser.get("/feed/").text.partition("<main")[2]
    start_match("gazump", [ada, bo])
    erase_player(ada.player)
    assert len(told(bo)) > 3
    assert not [text for text in told(bo) if "ada" in text]
    assert not Notice.objects.filter(player=ada.player)


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_nothing_stays_of_a_club_that_one_has_left(club, ada, bo, visibility):
    Club.objects.update(visibility=visibility)
    start_match("gazump", [ada, bo], club="oak")
    cup(ada, [ada, bo], "gazump")
    say(ada, "Hello")
    alert_players([bo.player], "Of the club", "/", club)
    ada.request("DELETE", "/clubs/oak/members/bo/")
    catch_up_fully()
    assert told(bo) == ["An organiser has removed you from Oak Street."]


def test_whoever_gives_up_a_seat_loses_its_talk(ada, bo):
    lobby = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None, None]}))["id"]
    ok(bo.act(lobby, "join"))
    say(ada, "Welcome", f"/matches/{lobby}")
    assert len(feed(bo)) == 1
    ok(bo.act(lobby, "leave"))
    assert feed(bo) == []


def test_pages_join_up_and_an_id_is_never_given_twice(time, club, ada, bo, monkeypatch):
    monkeypatch.setattr(feeds, "BATCH_SIZE", 2)
    messages = [say(ada, str(n)) for n in range(5)]
    first = bo.read("/me/feed/?limit=2")
    rest = feed(bo, first["results"][-1]["id"])
    assert [each["message"] for each in first["results"] + rest] == messages
    assert (bo.read(first["next"])["results"], first["latest"]) == (rest[:2], rest[-1]["id"])
    ada.request("DELETE", f"/messages/{messages[-1]}/")
    newer = say(ada, "In the same millisecond")
    assert [each["message"] for each in feed(bo, first["latest"])] == [newer]


def test_it_keeps_thirty_days_and_says_how_to_start_again(time, club, ada, bo):
    say(ada, "Old")
    (old,) = feed(bo)
    time.passes(days=29)
    say(ada, "New")
    assert len(feed(bo, old["id"])) == 1
    time.passes(days=1, seconds=1)
    for after in (old["id"], 2**50):
        reply = bo.get(f"/me/feed/?after={after}")
        assert (problem(reply), "no `after`" in reply.json()["detail"]) == ((410, "gone"), True)
    assert told(bo) == ["ada said in Oak Street: New"]
    time.passes(days=1)
    assert (delete_old_notices(), delete_old_notices()) == (True, False)
    assert Notice.objects.filter(player=bo.player).count() == 1
    time.passes(days=30)
    assert bo.read("/me/feed/") == {"results": [], "next": None, "latest": 0}


@pytest.mark.parametrize("is_read_elsewhere", [False, True])
def test_it_waits_while_a_turn_is_pending_and_wakes_for_a_mention(
    club, ada, bo, cy, is_read_elsewhere
):
    start_match("jazzy_gops", [ada, bo, cy])
    path = f"/me/feed/?after={feed(bo)[-1]['id']}&wait=60"
    held = bo.request("GET", path, headers={"If-None-Match": bo.get(path)["ETag"]})
    assert (held.status_code, is_held(held)) == (304, True)
    say(ada, "@bo")
    if is_read_elsewhere:
        feed(bo)
    assert not is_held(held)


def test_a_correction_puts_no_words_in_a_reporters_mouth_nor_a_muted_players_in_the_feed(
    club, ada, bo, cy
):
    match_id = ok(cy.post("/clubs/oak/results/", result("bo", "cy")))["id"]
    ok(bo.put("/me/mutes/ada/", None))
    ok(ada.put(f"/matches/{match_id}/result/", result("cy", "bo")))
    ok(ada.post(f"/matches/{match_id}/void/", {"reason": "Rude words"}))
    entered, *changed = told(bo)
    assert "2026. It now stands as 1st cy, 2nd bo." in entered
    assert [text.startswith("An organiser changed how") for text in changed] == [True, True]
    assert told(cy)[-1].endswith("Rude words")


def test_a_flag_is_sent_though_a_later_one_is_taken_down(time, club, ada, bo, cy, receiver):
    match_id = ok(cy.post("/clubs/oak/results/", result("bo", "cy", date="2025-01-01")))["id"]
    ok(ada.post("/me/channels/", {"url": receiver.url}))
    for person in (bo, cy):
        ok(person.post(f"/matches/{match_id}/flag/", {"reason": "Wrong"}))
    cy.request("DELETE", f"/matches/{match_id}/flag/")
    time.passes(seconds=1)
    assert [each["text"] for each in receiver.payloads] == ["bo flagged a Gazump result: Wrong"]
