import re

import pytest
from django.db import transaction
from django.test import Client

from games.lib.outbound import smtp
from games.matches.services.seating import MatchRequest, create_match
from games.models import Notice
from games.models.notices import SENT_KINDS
from games.notifications.services import sending
from tests.pages import words
from tests.people import PASSWORD, Person, ok, problem, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db

ADDRESS = "bo@example.org"


@pytest.fixture
def channel(time, mail, club, bo):
    """The path of bo's email channel."""
    mail.give_address(bo, ADDRESS)
    return f"/me/channels/{bo.read('/me/channels/')['results'][0]['id']}/"


@pytest.fixture
def subjects(time, mail, channel):
    """Lets time pass, and gives the subjects of the mail that came in it."""

    def after(**length):
        time.passes(**length)
        found = [message["Subject"] for message in mail.to(ADDRESS)]
        mail.messages.clear()
        return found

    return after


def invite(person, name="bo"):
    return ok(person.post("/matches/", {"game": "gazump", "players": [person.name, name]}))["id"]


def jazzy_for(bo, ada, cy):
    """A match that bo did not start, so that his first turn is news to him."""
    return start_match("jazzy_gops", [bo, ada, cy], options=ONE_DEAL)[0]


def bid(person, match_id):
    moves = person.match(match_id)["legal_moves"]
    ok(person.move(match_id, moves[ord(person.name[0]) % len(moves)]))


def test_a_player_hears_of_an_invitation_a_turn_a_deadline_and_the_end(subjects, ada, bo, cy):
    invite(ada)
    assert subjects(seconds=2) == ["ada invites you to play Gazump"]
    match_id = jazzy_for(bo, ada, cy)
    (turn,) = subjects(seconds=2)
    assert re.fullmatch("It is your turn in Jazzy Gops with (ada and cy|cy and ada)", turn)
    assert subjects(days=2) == []
    assert subjects(hours=6) == []
    (reminder,) = subjects(seconds=2)
    assert reminder.startswith("You have 17 hours, 59 minutes left to move")
    for person in (ada, cy):
        ok(person.act(match_id, "resign"))
    (result,) = subjects(seconds=2)
    assert result.startswith("Jazzy Gops is over: 1st bo (")


def test_a_quick_exchange_sends_one_email_and_one_more_if_the_player_drifts_off(
    subjects, ada, bo, cy
):
    match_id, sent = jazzy_for(bo, ada, cy), []
    for _ in range(8):
        sent += subjects(minutes=2)
        for person in (bo, ada, cy):
            bid(person, match_id)
    assert len(sent) == 1
    assert subjects(minutes=9) == []
    assert len(subjects(minutes=1)) == 1


def test_notices_that_come_together_go_in_one_email(time, mail, channel, ada, cy):
    links = [f"/matches/{invite(person)}/" for person in (ada, cy)]
    time.passes(seconds=2)
    (message,) = mail.to(ADDRESS)
    assert message["Subject"].endswith("(and 1 more)")
    assert all(link in message.get_content() for link in links)


def test_a_notice_that_is_no_longer_true_is_not_sent(subjects, ada, bo, cy):
    ok(bo.act(invite(ada), "decline"))
    bid(bo, jazzy_for(bo, ada, cy))
    assert subjects(days=2) == []


def test_a_notice_is_written_with_its_cause_or_not_at_all(channel, ada):
    with transaction.atomic():
        create_match(ada.player, MatchRequest("gazump", ["ada", "bo"]))
        assert Notice.objects.count() == 1
        transaction.set_rollback(True)
    assert Notice.objects.count() == 0


def test_turning_off_one_kind_silences_no_other(subjects, channel, ada, bo, cy):
    ok(bo.put(channel, {"kinds": ["invitation", "deadline_near", "match_over"]}))
    jazzy_for(bo, ada, cy)
    invite(ada)
    assert subjects(seconds=2) == ["ada invites you to play Gazump"]
    assert subjects(days=2, hours=6) == []
    assert subjects(seconds=2)[0].startswith("You have")


def test_mail_that_is_refused_is_tried_again(subjects, mail, ada, bo):
    mail.replies["DATA"] = ["451 Try again later"]
    invite(ada)
    assert subjects(seconds=2) == []
    assert "did not take" in bo.read("/me/channels/")["results"][0]["last_error"]
    assert len(subjects(seconds=5)) == 1
    assert subjects(hours=1) == []


def test_the_unsubscribe_link_needs_no_login_and_only_a_post_changes_anything(
    time, mail, channel, ada, bo
):
    def kinds():
        return bo.read("/me/channels/")["results"][0]["kinds"]

    invite(ada)
    time.passes(seconds=2)
    (message,) = mail.to(ADDRESS)
    link = re.search(r"http\S+/unsubscribe/\S+", message.get_content())[0]
    assert f"\r\nList-Unsubscribe: <{link}>\r\n".encode() in mail.offered[-1]
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.get(link).status_code == 200
    assert stranger.post(link[:-3] + "/").status_code == 404
    usual = [kind for kind in SENT_KINDS if kind not in ("daily_winner", "digest")]
    assert kinds() == usual
    stranger.post(link, {"List-Unsubscribe": "One-Click"})
    assert kinds() == usual[1:]
    stranger.post(link, {"stop": ["your_turn", "match_over"]})
    assert kinds() == ["deadline_near", *usual[4:]]


@pytest.mark.parametrize("name", ["<b>Zoë</b> & co", "=?utf-8?q?operator?=", "Ж" * 40])
def test_a_name_arrives_as_it_was_typed(subjects, club, name):
    invite(Person.signed_up(name).joins(club))
    assert subjects(seconds=2) == [f"{name} invites you to play Gazump"]


def test_a_test_is_sent_at_once_or_says_why_not(subjects, channel, bo, ada, settings):
    assert bo.post(f"{channel}test/").status_code == 204
    assert subjects(seconds=0) == ["This is a test from Cardclub"]
    assert problem(ada.post(f"{channel}test/")) == (404, "not_found")
    settings.EMAIL_HOST = ""
    assert "no mail server" in bo.post(f"{channel}test/").json()["detail"]


def test_turning_email_off_keeps_the_address_for_resets(subjects, channel, ada, bo):
    invite(ada)
    assert bo.request("DELETE", channel).status_code == 204
    assert (bo.read("/me/")["email"], subjects(seconds=2)) == (ADDRESS, [])
    bo.browser.post("/account/", {"email": ADDRESS})
    assert bo.read("/me/channels/")["results"] == []
    Client().post("/forgotten/", {"name": "bo"})
    assert subjects(seconds=0) == ["Choose a new password for Cardclub"]
    assert "Email notices are off" in bo.browser.get("/account/notices/").text
    assert ok(bo.post("/me/email/"))["address"] == ADDRESS
    assert problem(ada.post("/me/email/")) == (400, "malformed")


def test_with_short_turns_the_last_reminder_before_going_away_is_still_sent(subjects, ada, bo, cy):
    start_match("jazzy_gops", [bo, ada, cy], turn_seconds=100)
    assert len(subjects(seconds=2)) == 1
    by_turn = [subjects(seconds=75) + subjects(seconds=5) + subjects(seconds=20) for _ in range(3)]
    assert [sum("left to move" in subject for subject in turn) for turn in by_turn] == [1, 0, 1]


def test_someone_who_was_only_invited_hears_that_the_match_is_off(subjects, ada):
    match_id = invite(ada)
    subjects(minutes=30)
    ok(ada.act(match_id, "cancel"))
    (subject,) = subjects(minutes=30)
    assert "cancelled" in subject


def status_of(person):
    return person.read("/me/channels/")["results"][0]["status"]


@pytest.mark.parametrize(
    "reply",
    [
        "550 5.1.1 Recipient address rejected: User unknown in relay recipient table",
        "550 5.2.1 This account is disabled",
        "550 No such user here",
    ],
)
def test_an_address_that_is_gone_is_turned_off_until_its_owner_says(
    subjects, mail, channel, ada, bo, reply
):
    mail.replies["RCPT"] = [reply]
    invite(ada)
    assert subjects(seconds=2) == []
    invite(ada)
    assert (subjects(hours=1), status_of(bo)) == ([], "off")
    assert "Notices by email were turned off" in words(bo.browser.get("/").text)
    ok(bo.post(f"{channel}turn-on/"))
    invite(ada)
    assert subjects(seconds=2) == ["ada invites you to play Gazump"]


@pytest.mark.parametrize(
    ("command", "reply"),
    [("RCPT", "552 5.2.2 Mailbox full"), ("RCPT", "550 No"), ("DATA", "554 5.7.1 Looks like spam")],
)
def test_a_notice_that_is_refused_is_kept_and_holds_up_no_other(
    subjects, mail, ada, bo, cy, command, reply
):
    # The email of both, and then the first notice alone.
    mail.replies[command] = [reply] * 2
    invite(ada)
    invite(cy)
    assert subjects(seconds=2) == ["cy invites you to play Gazump"]
    assert (subjects(minutes=1), status_of(bo)) == (["ada invites you to play Gazump"], "on")


def test_a_full_mailbox_is_its_owners_business(subjects, mail, operator, ada, bo):
    mail.replies["RCPT"] = ["552 5.2.2 Mailbox full"] * 10
    invite(ada)
    assert [subjects(hours=1) for _ in range(10)] == [[]] * 10
    assert "Notices by email keep failing" in words(bo.browser.get("/").text)
    assert "Email could not be sent" not in words(operator.get("/").text)


def test_the_operator_hears_at_once_of_a_link_that_could_not_be_sent(mail, operator, bo):
    mail.replies["DATA"] = ["554 Message rejected: Email address is not verified"]
    ok(bo.request("PATCH", "/me/", {"email": ADDRESS, "password": PASSWORD}))
    assert "Email could not be sent" in words(operator.get("/").text)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("MAIL", "530 5.7.0 Authentication required"),
        ("MAIL", "550 5.1.1 No such user"),
        ("RCPT", "554 5.7.1 Access denied"),
        ("RCPT", "553 5.1.8 Domain does not exist"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 Sender verify failed: unknown user"),
        ("RCPT", "550 Nein"),
        ("RCPT", "454 4.7.1 Later"),
        ("DATA", "554 Message rejected: Email address is not verified"),
        ("DATA", "550 5.1.1 No such user"),
        ("DATA", "454 Daily quota exceeded"),
    ],
)
@pytest.mark.slow
def test_the_operators_fault_is_told_to_the_operator_and_loses_nothing(
    subjects, mail, operator, ada, bo, command, reply
):
    mail.replies[command] = [reply] * 12
    invite(ada)
    assert [subjects(hours=1) for _ in range(13)] == [[]] * 12 + [
        ["ada invites you to play Gazump"]
    ]
    assert words(operator.get("/").text).count("Email could not be sent") == 1
    assert (status_of(bo), bo.read("/me/alerts/")["results"]) == ("on", [])


def test_a_login_that_is_refused_turns_nobody_off(subjects, settings, ada, bo):
    settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "stale"
    invite(ada)
    assert (subjects(seconds=2), status_of(bo)) == ([], "on")
    settings.EMAIL_HOST_USER = ""
    assert len(subjects(seconds=5)) == 1


def test_each_attempt_at_one_email_has_the_same_id(subjects, mail, settings, ada):
    settings.SITE_URL = "https://cards.example.org"
    mail.replies["DATA"] = ["451 Try again later"]
    for _ in range(2):
        invite(ada)
        subjects(seconds=2)
        subjects(seconds=5)
    ids = [re.search(rb"Message-ID: <(\w+)@cards.example.org>", raw) for raw in mail.offered[1:]]
    first, again, other = (found[1] for found in ids)
    assert first == again != other


def test_a_slow_mail_server_is_waited_for(subjects, mail, settings, ada, bo):
    settings.EMAIL_TIMEOUT, mail.seconds_to_answer = 1, 1.5
    invite(ada)
    assert len(subjects(seconds=2) + subjects(hours=1)) == 1
    assert bo.read("/me/channels/")["results"][0]["last_error"] == ""


def test_a_mail_server_that_keeps_a_message_in_silence_gets_no_copy(
    subjects, mail, monkeypatch, ada, bo
):
    monkeypatch.setattr(smtp, "VERDICT_SECONDS", 0.5)
    mail.seconds_to_answer = 60
    invite(ada)
    subjects(seconds=2)
    subjects(hours=1)
    assert sum(b"invites you" in raw for raw in mail.offered) == 1
    assert "never said" in bo.read("/me/channels/")["results"][0]["last_error"]


def test_a_second_worker_leaves_alone_an_email_that_is_on_its_way(time, subjects, monkeypatch, ada):
    send = sending.send_messages

    def slowly(*arguments):
        monkeypatch.setattr(sending, "send_messages", send)
        time.passes(seconds=smtp.VERDICT_SECONDS)
        send(*arguments)

    monkeypatch.setattr(sending, "send_messages", slowly)
    invite(ada)
    assert len(subjects(seconds=2)) == 1


@pytest.mark.parametrize(
    ("site", "sender", "greeting"),
    [
        ("https://cards.example.org:8443", "club@example.net", "cards.example.org"),
        ("http://laptop.local", "Club <club@example.net>", "example.net"),
        ("http://192.168.1.4", "cardclub@localhost", "[127.0.0.1]"),
    ],
)
def test_the_greeting_names_the_site(mail, channel, settings, bo, site, sender, greeting):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    assert bo.post(f"{channel}test/").status_code == 204
    assert mail.greetings[-1] == greeting
