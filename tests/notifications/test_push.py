"""Web Push, against a push server that decrypts by RFC 8291, without the sender's library."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils.http import urlsafe_base64_decode as decoded

from tests.people import ok, problem
from tests.receivers import subscription

pytestmark = pytest.mark.django_db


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


def test_a_notice_reaches_the_browser_encrypted_and_signed(ada, bo, receiver, time):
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


def test_a_subscription_that_is_gone_is_forgotten(ada, receiver):
    channel = ok(ada.post("/me/push/", subscription(receiver.url)[0]))
    receiver.replies.append((410, {}))
    assert problem(ada.post(f"/me/channels/{channel['id']}/test/")) == (422, "not_delivered")
    assert ada.read("/me/channels/")["results"] == []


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
