"""Settings that come from the environment and the data folder, each checked as it is read.

django-environ would check none of them, and reads two otherwise: it takes smtps:// for STARTTLS,
and does not decode a database's host that is a socket's folder.
"""

import contextlib
import json
import os
import re
import secrets
import tempfile
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from games.rules.words import either

SHORTEST_KEY = 32
_HOST = re.compile(r"([a-zA-Z0-9.-]+|\[[0-9a-fA-F:.]+\])(:[0-9]+)?")


def data_folder() -> Path:
    given = os.environ.get("CARDCLUB_DATA_DIR")
    folder = Path(given or platformdirs.user_data_dir("cardclub")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}): set CARDCLUB_DATA_DIR."
        ) from None
    return folder


def given_secret_key() -> str:
    given = os.environ.get("CARDCLUB_SECRET_KEY", "").strip()
    if 0 < len(given) < SHORTEST_KEY:
        raise ImproperlyConfigured(
            f"CARDCLUB_SECRET_KEY must have at least {SHORTEST_KEY} characters: "
            "`openssl rand -hex 32` makes one."
        )
    return given


def kept_secret(file: Path, entropy_bytes: int) -> str:
    """A secret that is made once and then kept, even if several processes start at once."""
    try:
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
                draft.write(secrets.token_urlsafe(entropy_bytes))
                draft.flush()
                os.fsync(draft.fileno())
                with contextlib.suppress(FileExistsError):
                    os.link(draft.name, file)
        secret = file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{file} cannot be used ({error.strerror}).") from None
    if not secret:
        raise ImproperlyConfigured(f"{file} is empty: remove it, and a new one is made.")
    return secret


def site_url() -> str | None:
    """CARDCLUB_URL as an origin, if it is set."""
    given = os.environ.get("CARDCLUB_URL", "").strip()
    if not given:
        return None
    try:
        url = urlsplit(given)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or url.path.strip("/") or url.query or not _HOST.fullmatch(url.netloc):
        raise ImproperlyConfigured(
            "CARDCLUB_URL must be an address with no path, such as https://cards.example.org."
        )
    # As a browser writes it, or its forms would be taken for another site's.
    usual_port = {"http": ":80", "https": ":443"}[url.scheme]
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def database(sqlite_file: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "config.db.sqlite",
            "NAME": sqlite_file,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite ignores select_for_update, so a transaction takes the write lock at once.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    unusable = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name, or be unset for SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise unusable
    try:
        settings: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise unusable from None
    if not settings["NAME"]:
        raise unusable
    # Each thread keeps a connection. With a pool, requests would queue while the server is down.
    options = {"connect_timeout": 2, "tcp_user_timeout": 5000, "prepare_threshold": 1}
    return settings | {"CONN_MAX_AGE": None, "OPTIONS": options | settings.get("OPTIONS", {})}


def broker_url() -> str | None:
    if not (given := os.environ.get("CELERY_BROKER_URL", "").strip()):
        return None
    with contextlib.suppress(ValueError):
        url = urlsplit(given)
        is_redis = url.scheme in ("redis", "rediss") and url.hostname and url.port != 0
        if (is_redis and re.fullmatch("/?[0-9]*", url.path)) or url.scheme == "memory":
            return given
    raise ImproperlyConfigured(
        "CELERY_BROKER_URL must look like redis://host:6379/0, or be unset for the embedded queue."
    )


def backup_storage(folder: Path) -> dict[str, Any]:
    """An entry of Django's STORAGES."""
    if not (given := os.environ.get("CARDCLUB_BACKUP_STORAGE", "").strip()):
        backend = "django.core.files.storage.FileSystemStorage"
        return {"BACKEND": backend, "OPTIONS": {"location": folder}}
    with contextlib.suppress(ValueError):
        if isinstance(storage := json.loads(given), dict) and "BACKEND" in storage:
            return storage
    raise ImproperlyConfigured(
        'CARDCLUB_BACKUP_STORAGE must be JSON, like {"BACKEND": "a.Storage", "OPTIONS": {}}.'
    )


def choice(variable: str, default: str, *others: str) -> str:
    given = os.environ.get(variable, "").strip().lower() or default
    if given not in (default, *others):
        raise ImproperlyConfigured(f"{variable} must be {either([default, *others])}.")
    return given


def mail_sender(site: str) -> str:
    given = os.environ.get("CARDCLUB_MAIL_FROM", "").strip()
    if given and not (given.isprintable() and re.fullmatch(".+@.+", parseaddr(given)[1])):
        raise ImproperlyConfigured("CARDCLUB_MAIL_FROM must look like Club <cards@example.org>.")
    return given or f"Cardclub <cardclub@{urlsplit(site).hostname}>"


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    starttls: bool = False
    tls: bool = False


def mail_server() -> MailServer:
    if not (given := os.environ.get("CARDCLUB_SMTP_URL", "").strip()):
        return MailServer()
    usual_ports = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
    try:
        url = urlsplit(given)
        if url.scheme in usual_ports and url.hostname:
            return MailServer(
                url.hostname,
                url.port or usual_ports[url.scheme],
                unquote(url.username or ""),
                unquote(url.password or ""),
                starttls=url.scheme == "smtp+starttls",
                tls=url.scheme == "smtps",
            )
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "CARDCLUB_SMTP_URL must look like smtps://user:password@host (or smtp+starttls, or smtp)."
    )


def networks(variable: str, default: str = "") -> list[IPv4Network | IPv6Network]:
    try:
        given = (os.environ.get(variable) or default).replace(",", " ").split()
        return [ip_network(network, strict=False) for network in given]
    except ValueError:
        raise ImproperlyConfigured(
            f"{variable} must list addresses or networks, such as 192.168.1.0/24, 10.0.0.7."
        ) from None
