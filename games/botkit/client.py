"""Plays a bot's file on a server, through the same API as any other program."""

from collections.abc import Callable
from typing import Any

from games.botkit.bot_files import BotError, BotFile
from games.botkit.connection import JSON, Connection, Refused


class Client:
    def __init__(self, bot: BotFile, server: Connection, say: Callable[[str], None]) -> None:
        self.bot, self.server, self.say = bot, server, say
        self._playing: set[str] = set()
        self._stuck: dict[str, list[Any]] = {}
        """By match, the legal moves of a turn that failed. It is not tried again."""

    def run(self) -> None:
        """Returns only by an error that no retry can mend."""
        self.server.skip_old_news()
        # Saved as they stand, they keep a slow match's own defaults from choosing for the bot.
        self.server.call("/me/", {"orders": self.server.call("/me/")["orders"]}, "PATCH")
        for match in self.server.listed("/matches/", "status=active"):
            if match["presence"][match["seat"]] == "away":
                self._come_back(match["id"])
        while True:
            self._play_what_waits()
            for entry in self.server.wait_for_news():
                if entry["type"] == "away":
                    self._come_back(entry["match"])

    def _play_what_waits(self) -> None:
        waiting = list(self.server.listed("/matches/", "waiting_on=me"))
        self._stuck = {m["id"]: m["legal_moves"] for m in waiting if self._is_stuck(m)}
        for match in waiting:
            if not self._is_stuck(match):
                self._take_turn(match)

    def _is_stuck(self, match: JSON) -> bool:
        return bool(self._stuck.get(match["id"]) == match["legal_moves"])

    def _take_turn(self, match: JSON) -> None:
        try:
            if match["status"] == "open":
                self._act(match["id"], "join")
                self.say(f"Joined match {match['id']}.")
            elif match["legal_moves"]:
                self._act(match["id"], "moves", self.bot.choose(match))
                if match["id"] not in self._playing:
                    self._playing.add(match["id"])
                    self.say(f"Playing in {self.server.site}/matches/{match['id']}/")
        except BotError as error:
            self._stuck[match["id"]] = match["legal_moves"]
            self.say(f"{error}\nThat turn is left to its clock. Other matches go on.")

    def _come_back(self, match_id: str) -> None:
        try:
            self._act(match_id, "return")
            self.say(f"Came back to match {match_id}.")
        except BotError as error:
            self.say(str(error))

    def _act(self, match_id: str, action: str, body: Any = None) -> None:
        try:
            self.server.call(f"/matches/{match_id}/{action}/", body or {})
        except Refused as refusal:
            # One match that refuses must not keep the bot from the rest.
            raise BotError(f"Match {match_id} refused that: {refusal}") from None
