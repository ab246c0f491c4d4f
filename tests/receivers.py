"""Servers on loopback that tests start, to receive webhooks and mail."""

import asyncio
import email
import email.policy
import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from bench.servers import free_port
from tests.people import PASSWORD, ok


class Receiver(ThreadingHTTPServer):
    """Keeps each request. It answers with the next of ``replies``, and then with 200.

    A GET is answered with ``page``.
    """

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.url = f"http://{host}:{self.server_port}/hook"
        self.requests, self.replies = [], []
        self.page, self.status = "", 200

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    @property
    def payloads(self):
        return [json.loads(body) for _, body in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(self.server.status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(self.server.page.encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((dict(self.headers), body))
        reply = self.server.replies.pop(0) if self.server.replies else (200, {})
        if callable(reply):
            reply(self.wfile)
            return
        self.send_response(reply[0])
        for header in reply[1].items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver(settings):
    """At 127.0.0.1, the one private address that the operator has allowed."""
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver() as started:
        yield started


class MailServer:
    """Keeps each message. ``replies`` has, for a command, the next answers to give instead."""

    def __init__(self):
        self.port = free_port()
        self.reset()

    def reset(self):
        self.messages, self.offered, self.greetings = [], [], []
        self.replies, self.seconds_to_answer = defaultdict(list), 0

    def _reply(self, command, usual="250 OK"):
        return self.replies[command].pop(0) if self.replies[command] else usual

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greetings.append(session.host_name)
        envelope.mail_from = address
        return self._reply("MAIL")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self._reply("RCPT")

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(envelope.content)
        if (reply := self._reply("DATA")).startswith("250"):
            self.messages.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
        await asyncio.sleep(self.seconds_to_answer)
        return reply

    async def handle_QUIT(self, server, session, envelope):
        return self._reply("QUIT", "221 Bye")

    def confirmation_path(self, address):
        """The link in the latest email to an address."""
        return re.search(r"/account/email/confirm/\S+", self.to(address)[-1].get_content())[0]

    def give_address(self, person, address):
        """Sets a person's address and confirms it, and leaves the inbox as it was."""
        ok(person.request("PATCH", "/me/", {"email": address, "password": PASSWORD}))
        ok(
            person.post(
                "/me/email/confirm/", {"token": self.confirmation_path(address).split("/")[-2]}
            )
        )
        self.messages.remove(self.to(address)[-1])

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]


@pytest.fixture(scope="session")
def smtp_server():
    mail = MailServer()
    controller = Controller(
        mail, "127.0.0.1", mail.port, server_hostname="localhost", ready_timeout=30
    )
    controller.start()
    yield mail
    controller.stop()


@pytest.fixture
def mail(smtp_server, settings):
    """The product in this process sends to a real SMTP server."""
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp_server.port
    smtp_server.reset()
    yield smtp_server
    smtp_server.reset()


def subscription(endpoint):
    """A push subscription as a browser sends it, and the keys that the browser keeps."""
    key, auth = ec.generate_private_key(ec.SECP256R1()), b"sixteen bytes..."
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(auth)}
    return {"endpoint": endpoint, "expirationTime": None, "keys": keys}, (key, point, auth)
