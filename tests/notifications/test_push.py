"""Web Push, against a push server that decrypts by RFC 8291, without the sender's library."""

import json
import re

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode as decoded

from games.lib.failures import MessageRejected
from games.notifications.transports import vapid
from tests.pages import read
from tests.people import ok, problem, start_match
from tests.receivers import subscription

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/service-worker.js", "/api/v1/me/push/"])
def test_the_first_reader_of_the_key_makes_it(ada, path):
    page = ada.browser.get(path).text
    assert ada.read("/me/push/")["public_key"] in page


def point(encoded):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), encoded)


def decrypted(body, key, own_point, auth):
    salt, sender, ciphertext = body[:16], body[21:86], body[86:]
    shared = key.exchange(ec.ECDH(), point(sender))
    material = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + own_point + sender).derive(shared)
    secret, nonce = (
        HKDF(SHA256(), size, salt, b"Content-Encoding: %s\0" % name).derive(material)
        for size, name in ((16, b"aes128gcm"), (12, b"nonce"))
    )
    return json.loads(AESGCM(secret).decrypt(nonce, ciphertext, None).removesuffix(b"\2"))


def verified_claims(authorization, public_key):
    token, key = authorization.removeprefix("vapid t=").split(",k=")
    assert key == public_key
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    point(decoded(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    return json.loads(decoded(signed.split(".")[1]))


def test_a_notice_reaches_the_browser_encrypted_and_signed(club, ada, bo, receiver, time):
    sent, keys = subscription(receiver.url)
    for _ in range(2):
        ok(bo.post("/me/push/", sent))
    match = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    time.passes(seconds=3)

    ((headers, body),) = receiver.requests
    message = decrypted(body, *keys)
    assert message["text"] == "ada invites you to play Gazump."
    assert message["url"].endswith(f"/matches/{match['id']}/")
    claims = verified_claims(headers["Authorization"], bo.read("/me/push/")["public_key"])
    assert claims["aud"] == receiver.url.removesuffix("/hook")
    assert (headers["Content-Encoding"], headers["TTL"]) == ("aes128gcm", "172800")


@pytest.fixture
def push_a_test(ada, receiver):
    """Sends a test to ada's browser, and gives its Authorization header."""
    channel = ok(ada.post("/me/push/", subscription(receiver.url)[0]))

    def send():
        assert ada.post(f"/me/channels/{channel['id']}/test/").status_code == 204
        return receiver.requests[-1][0]["Authorization"]

    return send


def test_a_token_of_twelve_hours_is_kept_until_its_last(time, ada, push_a_test):
    tokens, hours_left = [], []
    for hours in (0, 10, 1):
        time.passes_unseen(hours=hours)
        tokens.append(push_a_test())
        claims = verified_claims(tokens[-1], ada.read("/me/push/")["public_key"])
        hours_left.append((claims["exp"] - timezone.now().timestamp()) / 3600)
    assert tokens[0] == tokens[1] != tokens[2]
    assert hours_left == [12, 2, 12]


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://cards.example.org", "club@example.net", "https://cards.example.org"),
        ("https://laptop.local", "Club <club@example.net>", "mailto:club@example.net"),
        ("http://localhost:8000", "cardclub@localhost", "mailto:cardclub@example.org"),
        ("http://[::1]:8000", "cardclub@127.0.0.1", "mailto:cardclub@example.org"),
    ],
)
def test_the_contact_is_never_a_local_name(settings, ada, push_a_test, site, sender, contact):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    assert verified_claims(push_a_test(), ada.read("/me/push/")["public_key"])["sub"] == contact


def test_a_turn_is_urgent_lasts_as_long_as_its_clock_and_gives_way_to_its_matchs_result(
    time, receiver, ada, bo, cy
):
    ok(bo.post("/me/push/", subscription(receiver.url)[0]))
    match_id, _ = start_match("jazzy_gops", [bo, ada, cy], turn_seconds=120)
    time.passes(seconds=2)
    for person in (ada, cy):
        ok(person.act(match_id, "resign"))
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    time.passes(seconds=2)
    turn, result, invitation = sent = [headers for headers, _ in receiver.requests]
    assert [(each["Urgency"], each["TTL"]) for each in sent] == [
        ("high", "118"),
        ("low", "172800"),
        ("normal", "172800"),
    ]
    assert turn["Topic"] == result["Topic"] != invitation["Topic"]
    assert re.fullmatch("[A-Za-z0-9_-]{32}", turn["Topic"])


def test_a_subscription_that_is_gone_is_off_until_a_new_one_takes_its_place(ada, receiver):
    channel = ok(ada.post("/me/push/", subscription(receiver.url)[0]))
    receiver.replies.append((410, {}))
    assert problem(ada.post(f"/me/channels/{channel['id']}/test/")) == (422, "not_delivered")
    assert "That browser has stopped its notices" in read(ada, "/")
    new = ok(ada.post("/me/push/", subscription(receiver.url)[0]))
    assert (ada.read("/me/channels/")["results"], ada.read("/me/alerts/")["results"]) == ([new], [])


def test_a_renewed_subscription_keeps_its_owner_and_kinds_with_no_login(ada, anonymous, receiver):
    (old, _), (new, keys), (guess, _) = (subscription(receiver.url) for _ in range(3))
    route = f"/me/channels/{ok(ada.post('/me/push/', old))['id']}/"
    ok(ada.put(route, {"kinds": ["your_turn"]}))
    receiver.replies.append((410, {}))
    ada.post(f"{route}test/")

    def renew(old, new):
        return anonymous.post("/push/renew/", {"old": old, "new": new})

    assert problem(renew(guess, new)) == (404, "not_found")
    assert problem(renew(old, {**new, "endpoint": "push.test"})) == (400, "malformed")
    assert [renew(old, new).status_code for _ in range(2)] == [204, 204]
    (channel,) = ada.read("/me/channels/")["results"]
    assert (channel["status"], channel["kinds"]) == ("on", ["your_turn"])
    ada.post(f"{route}test/")
    assert decrypted(receiver.requests[-1][1], *keys)["text"] == "This is a test from Cardclub."


def test_a_shared_browser_tells_only_whoever_turned_it_on_last(ada, bo, receiver):
    sent, _ = subscription(receiver.url)
    for person in (ada, bo):
        ok(person.post("/me/push/", sent))
    assert [len(person.read("/me/channels/")["results"]) for person in (ada, bo)] == [0, 1]


def test_a_private_address_or_bad_keys_are_refused(ada, receiver, settings):
    sent, _ = subscription(receiver.url)
    for keys in ({"p256dh": "AAAA"}, {"auth": "AAAA"}, {"auth": "é"}):
        bad = {**sent, "keys": sent["keys"] | keys}
        assert problem(ada.post("/me/push/", bad)) == (400, "malformed")
    channel = ok(ada.post("/me/push/", sent))
    settings.WEBHOOK_ALLOWED_NETWORKS = []
    assert problem(ada.post("/me/push/", sent)) == (400, "malformed")
    assert "private" in ada.post(f"/me/channels/{channel['id']}/test/").json()["detail"]
    assert receiver.requests == []


def test_an_endpoint_that_no_token_can_name_is_rejected(db):
    with pytest.raises(MessageRejected, match="IPv6"):
        vapid.authorization("https://[2001:db8::1]/push")


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ({"text": "Friday, @bo?"}, "ada mentioned you in Oak Street: Friday, @bo?"),
        ({"text": "Doors at 7", "announce": True}, "ada announces in Oak Street: Doors at 7"),
    ],
)
def test_talk_reaches_a_browser_and_an_inbox(club, ada, bo, receiver, mail, time, said, text):
    sent, keys = subscription(receiver.url)
    ok(bo.post("/me/push/", sent))
    mail.give_address(bo, "bo@example.org")
    receiver.requests.clear()
    for body in ({"text": "Nobody is told of this"}, said):
        ok(ada.post("/clubs/oak/messages/", body))
    time.passes(seconds=3)

    ((_, body),), (email,) = receiver.requests, mail.to("bo@example.org")
    pushed = decrypted(body, *keys)
    assert (pushed["text"], email["Subject"]) == (text, text)
    assert pushed["url"].endswith("/clubs/oak/talk/")
    assert pushed["url"] in email.get_content()
