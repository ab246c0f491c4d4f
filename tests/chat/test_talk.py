"""Threads: who reads them, who is told, and what is deleted."""

import pytest

from games.lib import rate_limits
from games.membership.services import members
from games.membership.services.account_deletion import erase_player
from games.models import Club, Message
from games.web.long_polling import HEADER
from tests.pages import is_current
from tests.people import Person, ok, problem, start_match
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db

CLUB = "/clubs/oak/messages/"


def say(person, text, path=CLUB, **more):
    return ok(person.post(path, {"text": text, **more}))["id"]


def texts(person, path=CLUB):
    return [each["text"] for each in person.read(path)["results"]]


def unread(person):
    return [each["count"] for each in person.read("/me/unread/")["results"]]


def test_a_matchs_thread_is_for_its_players_alone_also_after_the_end(club, ada, bo, cy, outsider):
    Club.objects.update(visibility="public")
    match_id, _ = start_match("gazump", [bo, cy], club="oak")
    path = f"/matches/{match_id}/messages/"
    message = say(bo, "A secret", path)
    ok(cy.act(match_id, "resign"))
    assert texts(cy, path) == ["A secret"]
    for person in (ada, outsider):
        assert problem(person.get(path)) == (403, "not_seated")
        assert problem(person.request("DELETE", f"/messages/{message}/")) == (404, "not_found")
        assert "A secret" not in person.browser.get(f"/matches/{match_id}/").text
    assert "secret" not in str(bo.read(f"/matches/{match_id}/record/")) + str(bo.events(match_id))


def test_an_invitation_carries_no_message_to_a_stranger(ada, outsider):
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "outsider"]}))["id"]
    say(ada, "@outsider psst", path := f"/matches/{match_id}/messages/")
    assert (problem(outsider.get(path)), unread(outsider)) == ((403, "not_seated"), [])


def test_the_list_runs_oldest_first_and_waits_only_when_it_is_empty(club, ada, bo):
    ids = [say(ada, f"Number {n}") for n in range(3)]
    first = bo.read(f"{CLUB}?limit=2")
    assert [each["id"] for each in first["results"] + bo.read(first["next"])["results"]] == ids
    assert [HEADER in bo.get(f"{CLUB}?after={after}&wait=5") for after in ids[1:]] == [False, True]


def test_an_open_page_is_held_until_its_thread_changes(club, ada, bo):
    pages = [bo.browser.get(path).text for path in ("/", "/clubs/oak/talk/")]
    assert list(map(is_current, pages)) == [True, True]
    say(ada, "Hello")
    assert list(map(is_current, pages)) == [False, False]
    for part, said in (("link", '"badge">1'), ("messages", "Hello")):
        fetched = bo.browser.get("/clubs/oak/talk/", {"part": part}).text
        assert (said in fetched, is_current(fetched), "<html" in fetched) == (True, True, False)
    assert unread(bo) == [1]


def test_messages_are_unread_at_home_and_on_the_table_until_they_are_shown(club, ada, bo):
    match_id, _ = start_match("gazump", [ada, bo])
    first, _ = (say(ada, text, f"/matches/{match_id}/messages/") for text in ("One", "Two"))
    badge = '<span class="badge">2'
    assert all(badge in bo.browser.get(page).text for page in ("/", f"/matches/{match_id}/"))
    assert bo.put(f"/matches/{match_id}/messages/read/", {"id": first}).status_code == 204
    assert (unread(bo), unread(ada)) == ([1], [])
    bo.browser.get(f"/matches/{match_id}/talk/")
    assert unread(bo) == []


def test_only_a_mention_of_a_reader_or_an_announcement_sends_a_notice(
    club, ada, bo, cy, outsider, time, receiver
):
    jo = Person.signed_up("Bo Jo")
    members.join_club(jo.player, "oak", club.invite_code)
    for person in (ada, bo, cy, jo, outsider):
        ok(
            person.post(
                "/me/channels/", {"url": receiver.url, "kinds": ["mention", "announcement"]}
            )
        )

    def told(*arguments, **more):
        receiver.requests.clear()
        say(*arguments, **more)
        time.passes(seconds=1)
        return sorted((each["player"], each["type"]) for each in receiver.payloads)

    assert told(ada, "bo, write to x@cy or @outsider, says @ada to @bob") == []
    assert told(ada, "@bo jo and (@CY):\nyour move") == [("Bo Jo", "mention"), ("cy", "mention")]
    assert "ada mentioned you in Oak Street: @bo jo and (@CY): your move" in str(receiver.payloads)
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    assert told(ada, "@bo, @cy?", f"/matches/{match_id}/messages/") == [("bo", "mention")]
    path = f"{cup(ada, [bo], start=False).path}messages/"
    assert told(ada, "Doors at 7", path, announce=True) == [("bo", "announcement")]
    assert problem(bo.post(CLUB, {"text": "Me too", "announce": True})) == (403, "not_organiser")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@李明你好", ["李明"]),
        ("你好\N{FULLWIDTH COMMERCIAL AT}李明", ["李明"]),
        ("@bo你好", ["bo"]),
        ("@李明ok", ["李明"]),
        ("@李 @bob x@李明", []),
    ],
)
def test_a_name_needs_no_space_after_it_in_a_script_that_has_none(club, ada, text, names):
    members.join_club(Person.signed_up("李明").player, "oak", club.invite_code)
    assert ok(ada.post(CLUB, {"text": text}))["mentions"] == names


def test_a_mention_is_marked_at_home_and_in_the_thread_with_no_channel(club, ada, bo, cy):
    say(ada, "Friday, @bo?")
    assert [p.read("/me/unread/")["results"][0]["mentions"] for p in (bo, cy)] == [1, 0]
    for page in ("/", "/clubs/oak/talk/"):
        assert ["mentions you" in p.browser.get(page).text for p in (bo, cy)] == [True, False]


def test_only_readers_are_offered_after_an_at(club, ada, bo, cy, outsider):
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    for topic, names in (("clubs/oak", ["bo", "cy"]), (f"matches/{match_id}", ["bo"])):
        assert ada.browser.get(f"/{topic}/talk/?names=").json() == {"names": names}
    assert ada.browser.get("/clubs/oak/talk/?names=C").json() == {"names": ["cy"]}


@pytest.mark.parametrize(("new", "left"), [(58, []), (203, [3])])
def test_a_thread_opens_where_the_unread_begin_and_marks_only_what_it_shows(
    club, ada, bo, new, left
):
    say(ada, "Old")
    bo.browser.get("/clubs/oak/talk/")
    say(ada, "Number 0")
    thread = Message.objects.last().thread
    Message.objects.bulk_create(
        Message(thread=thread, player=ada.player, text=f"Number {n}") for n in range(1, new)
    )
    page = bo.browser.get("/clubs/oak/talk/").text
    assert page.index("New messages") < page.index("Number 0")
    assert (page.count("Number "), unread(bo)) == (new - sum(left), left)
    assert ("Earlier messages" in page, "Later messages" in page) == (True, bool(left))


def test_a_muted_player_is_neither_seen_nor_heard(club, ada, bo, time, receiver):
    ok(bo.post("/me/channels/", {"url": receiver.url}))
    say(ada, "Before @bo")
    ok(bo.put("/me/mutes/ADA/", None))
    say(ada, "After @bo")
    time.passes(seconds=1)
    assert (texts(bo), unread(bo), receiver.payloads) == ([], [], [])
    assert "Before" not in bo.browser.get("/clubs/oak/talk/").text
    bo.browser.post("/account/mutes/", {"name": "ada", "unmute": ""})
    assert len(texts(bo)) == 2


def test_authors_and_organisers_delete_and_a_closed_account_leaves_nothing(club, ada, bo, cy):
    first, second, _ = (say(bo, text) for text in "ABC")
    assert problem(cy.request("DELETE", f"/messages/{first}/")) == (403, "not_organiser")
    assert bo.request("DELETE", f"/messages/{first}/").status_code == 204
    ada.browser.post("/clubs/oak/talk/", {"delete": second})
    assert texts(cy) == ["C"]
    erase_player(bo.player)
    assert (Message.objects.count(), unread(cy)) == (0, [])


def test_text_is_plain_and_limited_and_is_stored_once(club, ada, bo):
    for text in ("", " ", "x" * 501, "a\x1bb", 7):
        assert problem(ada.post(CLUB, {"text": text})) == (400, "malformed")
    for _ in range(2):
        ok(ada.post(CLUB, {"text": "<b>Hi</b>"}, **{"Idempotency-Key": "k"}))
        back = bo.browser.post(
            "/clubs/oak/talk/", {"text": "Yo", "key": "k", "next": "//evil.test"}
        )
    assert (texts(bo), back.url) == (["<b>Hi</b>", "Yo"], "/clubs/oak/talk/")
    assert "&lt;b&gt;Hi" in bo.browser.get(back.url).text
    replies = [ada.post(CLUB, {"text": "Again"}) for _ in range(rate_limits.MESSAGES.most)]
    assert problem(replies[-1]) == (429, "too_fast")
