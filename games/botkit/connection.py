"""A client's way to a server, which waits out a restart or a rate limit."""

import json
import time
import uuid
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

WAIT_SECONDS = 30
RETRY_SECONDS = 2

JSON = dict[str, Any]


class CannotConnect(Exception):
    """No retry can mend it."""


class Refused(Exception):
    """The server said no to one request, and why."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Connection:
    def __init__(self, url: str, token: str, say: Callable[[str], None]) -> None:
        self.site = url.rstrip("/").removesuffix("/api/v1")
        self._token, self._say = token, say
        self._after, self._trouble, self._has_connected = 0, "", False

    def call(self, path: str, body: Any = None, method: str | None = None) -> Any:
        """It tries until it has an answer. Every write is safe to send twice."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Idempotency-Key": uuid.uuid4().hex}
        request = Request(f"{self.site}/api/v1{path}", data, headers, method=method)
        # Not sent on to wherever a redirect may point.
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        while True:
            try:
                return self._send(request)
            except HTTPError as error:
                self._note(f"The server answered {error.code}: {self._passing_fault(error)}")
                after = error.headers.get("Retry-After", "")
                time.sleep(int(after) if after.isdecimal() else RETRY_SECONDS)
            except (OSError, HTTPException, json.JSONDecodeError, UnicodeError) as error:
                cause = getattr(error, "reason", error)
                self._note(
                    f"No answer from {self.site} ({getattr(cause, 'strerror', '') or cause})."
                )
                time.sleep(RETRY_SECONDS)

    def listed(self, path: str, query: str = "") -> Iterator[JSON]:
        while True:
            page = self.call(f"{path}?{query}")
            yield from page["results"]
            if not (query := urlsplit(page["next"] or "").query):
                return

    def skip_old_news(self) -> None:
        """Call it before reading how things stand, so that nothing falls between."""
        self._after = self.call("/me/feed/?limit=1")["latest"]

    def wait_for_news(self) -> list[JSON]:
        """Returns the feed's next entries, or after a while none."""
        try:
            page = self.call(f"/me/feed/?after={self._after}&wait={WAIT_SECONDS}")
        except Refused as refusal:
            if refusal.status != HTTPStatus.GONE:
                raise
            self._after = 0
            return []
        entries: list[JSON] = page["results"]
        self._after = entries[-1]["id"] if entries else self._after
        return entries

    def _send(self, request: Request) -> Any:
        with urlopen(request, timeout=WAIT_SECONDS + 10) as reply:
            answer = None if reply.status == HTTPStatus.NO_CONTENT else json.load(reply)
        if self._trouble or not self._has_connected:
            self._trouble, self._has_connected = "", True
            self._say(f"Connected to {self.site}. Ctrl-C stops.")
        return answer

    def _passing_fault(self, error: HTTPError) -> str:
        """Raises if it will not pass."""
        detail = _detail(error)
        if error.code == HTTPStatus.UNAUTHORIZED:
            raise CannotConnect(f"{self.site} did not accept the token in CARDCLUB_TOKEN.")
        if error.code < 500 and error.code != HTTPStatus.TOO_MANY_REQUESTS:
            if not self._has_connected:
                raise CannotConnect(f"{error.url} answered {error.code}. Is --url right?")
            # One that is not the server's own may be from a proxy, while that starts again.
            if detail:
                raise Refused(error.code, detail)
        return detail or f"{error.reason}."

    def _note(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._say(f"{trouble} Trying again.")
        self._trouble = trouble


def _detail(error: HTTPError) -> str:
    try:
        return str(json.load(error)["detail"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return ""
