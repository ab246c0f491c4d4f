"""What a receiver's answer does to a notice and to its channel."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from games.lib.outbound import safe_http
from games.models import Channel
from games.models.notices import CLUB_KINDS
from games.notifications.services import sending
from tests.notifications.test_webhooks import hook, invite_bo
from tests.pages import read
from tests.people import ok, problem
from tests.receivers import Receiver

pytestmark = pytest.mark.django_db


def alerts_of(person):
    return [alert["text"] for alert in person.read("/me/alerts/")["results"]]


def matches_told(receiver):
    return [payload["match"] for payload in receiver.payloads]


@pytest.fixture
def channel(time, receiver, bo):
    """The path of bo's webhook."""
    return f"/me/channels/{hook(bo, receiver)['id']}/"


@pytest.mark.parametrize("status", [302, 308, 400, 401, 404, 422])
def test_a_refused_notice_is_kept_and_holds_up_no_other(time, receiver, channel, ada, bo, status):
    receiver.replies = [(status, {"Location": "/moved"})]
    refused, other = invite_bo(ada), invite_bo(ada)
    time.passes(seconds=0)
    assert matches_told(receiver) == [refused, other]
    for _ in range(2):
        time.passes(seconds=5)
    assert matches_told(receiver) == [refused, other, refused]
    assert (bo.read("/me/channels/")["results"][0]["status"], alerts_of(bo)) == ("on", [])


def test_a_refused_notice_is_tried_ever_less_often(time, receiver, channel, ada):
    receiver.replies = [(404, {})] * 9
    invite_bo(ada)
    time.passes(seconds=0)
    for count, seconds in enumerate([5, 15, 45, 135, 405, 1215, 3600, 3600], start=1):
        time.passes(seconds=seconds - 1)
        assert len(receiver.requests) == count
        time.passes(seconds=1)
    assert len(receiver.requests) == 9


def test_a_second_worker_leaves_alone_a_webhook_that_is_slow(
    time, receiver, channel, ada, monkeypatch
):
    send, lengths = sending.send_messages, [sending.LONGEST_TURN.seconds, safe_http.TIMEOUT_SECONDS]

    def slowly(*arguments):
        if lengths:
            time.passes_unseen(seconds=lengths.pop(0))
            sending.send_due_deliveries(Channel.objects.get().pk)
        send(*arguments)

    monkeypatch.setattr(sending, "send_messages", slowly)
    invited = [invite_bo(ada), invite_bo(ada)]
    time.passes(seconds=0)
    assert matches_told(receiver) == invited


def test_a_notice_that_breaks_its_receiver_lets_the_others_by(time, receiver, channel, ada):
    receiver.replies = [(500, {})] * 3
    breaking, other = invite_bo(ada), invite_bo(ada)
    for _ in range(4):
        time.passes(minutes=1)
    assert matches_told(receiver) == [breaking] * 3 + [other, breaking]


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [
        (429, "600", 600),
        (503, timedelta(hours=2), 7200),
        (413, "60", 60),
        (429, "9" * 400, 86_400),
        (429, timedelta(hours=-2), 5),
        (429, "soon", 5),
        (408, "", 5),
    ],
)
def test_retry_after_rests_the_whole_channel(
    time, receiver, channel, ada, status, retry_after, seconds
):
    if isinstance(retry_after, timedelta):
        retry_after = http_date((timezone.now() + retry_after).timestamp())
    receiver.replies = [(status, {"Retry-After": retry_after})]
    first = invite_bo(ada)
    time.passes(seconds=0)
    second = invite_bo(ada)
    time.passes(seconds=seconds - 1)
    # A task that the queue has doubled.
    sending.send_due_deliveries(Channel.objects.get().pk)
    assert matches_told(receiver) == [first]
    time.passes(seconds=1)
    assert matches_told(receiver) == [first, first, second]


def test_a_webhook_that_is_gone_is_turned_off_and_its_owner_told(time, receiver, channel, ada, bo):
    receiver.replies = [(410, {})]
    told = "Notices to your webhook at 127.0.0.1 were turned off. The receiver answered 410."
    with Receiver() as other:
        hook(bo, other, kinds=["alert"])
        for _ in range(3):
            invite_bo(ada)
            time.passes(hours=1)
    assert len(receiver.requests) == 1
    assert [payload["text"] for payload in other.payloads] == alerts_of(bo) == [told]
    assert told in read(bo, "/")
    assert "Turn it on again" in read(bo, "/account/notices/")
    assert [each["status"] for each in bo.read("/me/channels/")["results"]] == ["off", "on"]

    assert ok(bo.post(f"{channel}turn-on/"))["status"] == "on"
    latest = invite_bo(ada)
    time.passes(seconds=1)
    assert (matches_told(receiver)[1:], alerts_of(bo)) == ([latest], [])


def test_a_clubs_organisers_hear_of_its_webhook_and_any_of_them_mends_it(
    time, receiver, club, ada, bo, cy
):
    ok(ada.put("/clubs/oak/members/bo/", {"role": "organiser"}))
    ok(ada.put("/clubs/oak/webhook/", {"url": receiver.url, "format": "discord"}))
    receiver.replies = [(404, {})]
    ok(cy.post("/matches/", {"game": "gazump", "players": ["cy", None], "club": "oak"}))
    time.passes(seconds=2)
    told = "Notices to the chat of Oak Street were turned off. The receiver answered 404."
    assert [alerts_of(person) for person in (ada, bo, cy)] == [[told], [told], []]
    bo.browser.post("/clubs/oak/webhook/change/", {"turn_on": "", "kinds": CLUB_KINDS})
    assert (ada.read("/clubs/oak/webhook/")["status"], alerts_of(ada)) == ("on", [])


def test_a_test_turns_a_channel_off_and_on_as_a_notice_would(receiver, channel, bo):
    receiver.replies = [(410, {})]
    assert problem(bo.post(f"{channel}test/")) == (422, "not_delivered")
    assert bo.read("/me/channels/")["results"][0]["status"] == "off"
    assert bo.post(f"{channel}test/").status_code == 204
    (mended,) = bo.read("/me/channels/")["results"]
    assert (mended["status"], mended["last_error"], alerts_of(bo)) == ("on", "", [])


def test_an_owner_is_told_of_a_channel_that_keeps_failing_until_it_mends(
    time, receiver, channel, ada, bo
):
    receiver.replies = [(500, {})] * 10
    invite_bo(ada)
    counts = []
    for _ in range(11):
        time.passes(hours=1)
        counts.append(len(alerts_of(bo)))
    assert counts == [0] * 9 + [1, 0]
    assert {payload["type"] for payload in receiver.payloads} == {"invitation"}
