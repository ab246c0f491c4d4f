"""Servers on loopback that tests start, to receive webhooks and mail."""

import email
import email.policy
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from bench.servers import free_port


class Receiver(ThreadingHTTPServer):
    """Keeps each request. It answers with the next of ``replies``, and then with 200."""

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.url = f"http://{host}:{self.server_port}/hook"
        self.requests, self.replies = [], []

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
    def __init__(self):
        self.port, self.messages, self.refusals = free_port(), [], 0

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            self.refusals -= 1
            return "451 Try again later"
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"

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
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp_server.port
    smtp_server.messages.clear()
    return smtp_server


def subscription(endpoint):
    """A push subscription as a browser sends it, and the keys that the browser keeps."""
    key, auth = ec.generate_private_key(ec.SECP256R1()), b"sixteen bytes..."
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(auth)}
    return {"endpoint": endpoint, "expirationTime": None, "keys": keys}, (key, point, auth)
