"""The address check. Names resolve through a stub, and only to servers that the test starts."""

import contextlib
import socket
import ssl
import time
from ipaddress import ip_address

import pytest
import trustme

from games.lib.failures import DeliveryError
from games.lib.outbound import safe_http
from tests.receivers import Receiver


@pytest.fixture
def names(monkeypatch):
    """Each look-up of a name takes its next answer, and the last answer stays."""
    answers = {}

    def resolve(host, port):
        if host not in answers:
            raise socket.gaierror
        return answers[host].pop(0) if len(answers[host]) > 1 else answers[host][0]

    monkeypatch.setattr(safe_http, "resolve", resolve)
    return answers


@pytest.fixture
def forbidden(receiver, names):
    """A second server, on the loopback address that the operator has not allowed."""
    with Receiver("127.0.0.2") as server:
        names |= {"allowed.test": [["127.0.0.1"]], "forbidden.test": [["127.0.0.2"]]}
        yield server
        assert server.requests == []


def url(name, server):
    return f"http://{name}:{server.server_port}/hook"


def post(address):
    safe_http.post(address, b"{}", {})


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1"),
        *("100.64.0.1", "224.0.0.1", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1"),
        *("::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::"),
    ],
)
def test_an_address_off_the_public_internet_is_classed_as_private(address):
    assert not safe_http.is_allowed(ip_address(address))


@pytest.mark.parametrize("address", ["11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"])
def test_a_public_address_is_classed_as_public(address):
    assert safe_http.is_allowed(ip_address(address))


def test_loopback_is_reached_only_when_the_operator_allows_it(receiver, forbidden, settings):
    post(url("allowed.test", receiver))
    settings.WEBHOOK_ALLOWED_NETWORKS = []
    for address in (url("allowed.test", receiver), receiver.url):
        with pytest.raises(DeliveryError, match="private or loopback"):
            post(address)
    assert [headers["Host"] for headers, _ in receiver.requests] == [
        f"allowed.test:{receiver.server_port}"
    ]


def test_one_private_address_among_a_names_answers_is_enough_to_refuse(forbidden, names):
    names["both.test"] = [["127.0.0.1", "127.0.0.2"]]
    with pytest.raises(DeliveryError, match="private or loopback"):
        post(url("both.test", forbidden))


def test_a_name_that_changes_its_answer_is_checked_on_each_connection(receiver, forbidden, names):
    names["shifty.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    post(url("shifty.test", receiver))
    with pytest.raises(DeliveryError, match="private or loopback"):
        post(url("shifty.test", forbidden))
    assert len(receiver.requests) == 1


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_not_followed(receiver, forbidden, status):
    for target in (url("forbidden.test", forbidden), "/moved"):
        receiver.replies = [(status, {"Location": target})]
        with pytest.raises(DeliveryError, match="redirect is not followed"):
            post(url("allowed.test", receiver))
    assert len(receiver.requests) == 2


@pytest.mark.slow
def test_a_receiver_gets_fifteen_seconds_to_answer(receiver):
    def slowly(stream):
        time.sleep(15)
        stream.write(b"HTTP/1.1 204 No Content\r\n\r\n")

    receiver.replies = [slowly]
    post(receiver.url)
    assert len(receiver.requests) == 1


def test_a_receiver_that_drips_its_reply_is_cut_off(receiver, forbidden, monkeypatch):
    def drip(stream):
        with contextlib.suppress(OSError):
            stream.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while True:
                stream.write(b".")
                time.sleep(0.05)

    monkeypatch.setattr(safe_http, "TIMEOUT_SECONDS", 0.4)
    receiver.replies = [drip]
    with pytest.raises(DeliveryError, match="in time"):
        post(url("allowed.test", receiver))


def test_https_checks_the_certificate_against_the_name(forbidden, names, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("allowed.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    names["other.test"] = [["127.0.0.1"]]
    server = Receiver()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        post(f"https://allowed.test:{server.server_port}/")
        with pytest.raises(DeliveryError, match="certificate"):
            post(f"https://other.test:{server.server_port}/")
    assert len(server.requests) == 1


def test_an_unknown_name_says_so(names):
    with pytest.raises(DeliveryError, match="not found"):
        post("http://unknown.test/")
