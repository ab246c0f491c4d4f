"""Mail over TLS, from the operator's setting to a real server that wants a login."""

import ssl
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from config import environment
from games.lib.failures import DeliveryError
from games.lib.outbound.mail import send_emails
from tests.receivers import MailServer

SETTINGS = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
EMAIL = EmailMessage("Your turn", "Come and play.", to=["bo@example.org"])

each_scheme = pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])


@pytest.fixture
def serving(settings, monkeypatch, tmp_path):
    @contextmanager
    def serve(scheme, certified_for):
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified_for).configure_cert(tls)
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        mail = MailServer()
        mail.logins = []

        def authenticate(server, session, envelope, mechanism, login):
            is_encrypted = server.transport.get_extra_info("ssl_object") is not None
            mail.logins.append((login.login, login.password, is_encrypted))
            return AuthResult(success=True)

        monkeypatch.setenv("CARDCLUB_SMTP_URL", f"{scheme}://club:p%40ss@127.0.0.1:{mail.port}")
        for name, value in zip(SETTINGS, environment.mail_server(), strict=True):
            setattr(settings, f"EMAIL_{name}", value)
        options = {"ssl_context" if scheme == "smtps" else "tls_context": tls}
        options |= {"authenticator": authenticate, "auth_require_tls": False, "ready_timeout": 30}
        controller = Controller(
            mail, "127.0.0.1", mail.port, server_hostname="localhost", **options
        )
        controller.start()
        try:
            yield mail
        finally:
            controller.stop()

    return serve


@each_scheme
def test_the_login_and_the_message_travel_encrypted(serving, scheme):
    with serving(scheme, certified_for="127.0.0.1") as mail:
        send_emails([EMAIL])
    assert mail.logins == [(b"club", b"p@ss", True)]
    assert [message["Subject"] for message in mail.messages] == ["Your turn"]


@each_scheme
def test_a_server_with_anothers_certificate_is_sent_nothing(serving, scheme):
    with serving(scheme, certified_for="other.test") as mail, pytest.raises(DeliveryError):
        send_emails([EMAIL])
    assert mail.logins == mail.messages == []


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+starttls", 587), ("smtps", 465)])
def test_each_scheme_has_its_usual_port(monkeypatch, scheme, port):
    monkeypatch.setenv("CARDCLUB_SMTP_URL", f"{scheme}://mail.example.org")
    assert environment.mail_server().port == port
