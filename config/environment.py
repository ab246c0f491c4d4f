"""Settings that come from the environment and the data folder, each checked as it is read."""

import os
import secrets
import tempfile
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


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


def kept_secret(file: Path, entropy_bytes: int) -> str:
    """A secret that is made once and then kept, even if several processes start at once."""
    try:
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
                draft.write(secrets.token_urlsafe(entropy_bytes))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, file)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"{file} cannot be written ({error.strerror}).") from None
    return file.read_text().strip()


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
    if not usable or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(
            "CARDCLUB_URL must be an address with no path, such as https://cards.example.org."
        )
    return f"{url.scheme}://{url.netloc.lower()}"


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "cardclub.sqlite3",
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
    settings.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 20, "timeout": 5}
    return settings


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


def networks(variable: str) -> list[IPv4Network | IPv6Network]:
    try:
        given = os.environ.get(variable, "").replace(",", " ").split()
        return [ip_network(network, strict=False) for network in given]
    except ValueError:
        raise ImproperlyConfigured(
            f"{variable} must list addresses or networks, such as 192.168.1.0/24, 10.0.0.7."
        ) from None
