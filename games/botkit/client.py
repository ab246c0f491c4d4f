"""Plays a bot's file on a server, through the same API as any other program."""

import json
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from games.botkit.bot_files import BotError, BotFile

WAIT_SECONDS = 30
RETRY_SECONDS = 2
# A seat that is away is never awaited, so it has to be looked for.
LOOK_FOR_AWAY_SECONDS = 60

Match = dict[str, Any]


class Client:
    def __init__(self, bot: BotFile, url: str, token: str, say: Callable[[str], None]) -> None:
        self.bot, self.token, self.say = bot, token, say
        self.site = url.rstrip("/").removesuffix("/api/v1")
        self.api = f"{self.site}/api/v1"
        self._playing: set[str] = set()
        self._stuck: dict[str, list[Any]] = {}
        """By match, the legal moves of a turn that failed. It is not tried again."""
        self._look_for_away_at = 0.0
        self._trouble: str | None = None
        self._has_connected = self._has_set_orders = False

    def run(self) -> None:
        """Returns only by a ``BotError``, for what no retry can mend."""
        while True:
            try:
                self._play_what_waits()
                continue
            except HTTPError as error:
                self._note(f"The server answered {error.code}: {self._passing_fault(error)}")
                after = error.headers.get("Retry-After", "")
                pause = int(after) if after.isdecimal() else RETRY_SECONDS
            except (OSError, HTTPException, json.JSONDecodeError, UnicodeError) as error:
                self._note(f"No usable answer from {self.api} ({getattr(error, 'reason', error)}).")
                pause = RETRY_SECONDS
            # Nothing is lost: a move that did land is simply no longer waiting.
            time.sleep(pause)

    def _play_what_waits(self) -> None:
        if not self._has_set_orders:
            # Saved as they stand, they keep a slow match's own defaults from choosing for the bot.
            self._call("/me/", {"orders": self._call("/me/")["orders"]}, "PATCH")
            self._has_set_orders = True
        if time.monotonic() >= self._look_for_away_at:
            self._return_to_matches()
            self._look_for_away_at = time.monotonic() + LOOK_FOR_AWAY_SECONDS
        waiting = list(self._listed(f"waiting_on=me&wait={WAIT_SECONDS}"))
        self._stuck = {m["id"]: m["legal_moves"] for m in waiting if self._is_stuck(m)}
        if waiting and len(self._stuck) == len(waiting):
            # The server holds no reply back while those are waiting.
            time.sleep(RETRY_SECONDS)
        for match in waiting:
            if not self._is_stuck(match):
                self._take_turn(match)

    def _is_stuck(self, match: Match) -> bool:
        return bool(self._stuck.get(match["id"]) == match["legal_moves"])

    def _take_turn(self, match: Match) -> None:
        try:
            if match["status"] == "open":
                self._act(match, "join")
                self.say(f"Joined match {match['id']}.")
            elif match["legal_moves"]:
                self._act(match, "moves", self.bot.choose(match))
                if match["id"] not in self._playing:
                    self._playing.add(match["id"])
                    self.say(f"Playing in {self.site}/matches/{match['id']}/")
        except BotError as error:
            self._stuck[match["id"]] = match["legal_moves"]
            self.say(f"{error}\nThat turn is left to its clock. Other matches go on.")

    def _return_to_matches(self) -> None:
        for match in self._listed("status=active"):
            if match["presence"][match["seat"]] == "away":
                try:
                    self._act(match, "return")
                    self.say(f"Came back to match {match['id']}.")
                except BotError as error:
                    self.say(str(error))

    def _act(self, match: Match, action: str, body: Any = None) -> None:
        try:
            self._call(f"/matches/{match['id']}/{action}/", body or {})
        except HTTPError as error:
            if error.code not in (403, 404, 409, 422):
                raise
            # One match that refuses must not keep the bot from the rest.
            raise BotError(f"Match {match['id']} refused that: {_detail(error)}") from None

    def _listed(self, query: str | None) -> Iterator[Match]:
        while query:
            page = self._call(f"/matches/?{query}")
            yield from page["results"]
            query = urlsplit(page["next"] or "").query

    def _call(self, path: str, body: Any = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            self.api + path, data, {"Content-Type": "application/json"}, method=method
        )
        # Not sent on to wherever a redirect may point.
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        with urlopen(request, timeout=WAIT_SECONDS + 10) as reply:
            answer = json.load(reply)
        if self._trouble or not self._has_connected:
            self._trouble, self._has_connected = None, True
            self.say(f"{self.bot.path} is connected to {self.site}. Ctrl-C stops it.")
        return answer

    def _passing_fault(self, error: HTTPError) -> str:
        detail = _detail(error)
        if error.code == HTTPStatus.UNAUTHORIZED:
            raise BotError(f"{error.url} did not accept the token in CARDCLUB_TOKEN: {detail}")
        # Once it has worked, even a 404 may be a proxy whose server is starting again.
        if error.code < 500 and error.code != 429 and not self._has_connected:
            raise BotError(f"{error.url} answered {error.code}: {detail} Is --url right?")
        return detail

    def _note(self, trouble: str) -> None:
        if trouble != self._trouble:
            self.say(f"{trouble} Trying again.")
        self._trouble = trouble


def _detail(error: HTTPError) -> str:
    try:
        return str(json.load(error)["detail"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return f"{error.reason}."
