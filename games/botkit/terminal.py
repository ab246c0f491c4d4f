"""A terminal client for a person. It knows no game: every word of one comes from the API."""

import re
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Thread, main_thread

from games.botkit.connection import JSON, CannotConnect, Connection, Refused
from games.names import tidy

HELP = """\
To move, type a word that only that move has, or its first letter.
  Enter      go to the next match that waits for you
  /2         go to [2]: a match, a club or a tournament
  /list      list your matches and clubs
  /say TEXT  talk there
  /new GAME with NAME, bot:strong   start a match. From a club, it is the club's.
  /join  /leave  /return  /rematch  /resign   in this match
  /quit"""
EVENTS_RECALLED = 6
MESSAGES_RECALLED = 5
TOLD_BY_THE_TABLE = ("invitation", "match_started", "your_turn", "resigned", "match_over")


class Terminal:
    """A room is a match, a club or a tournament, by its path in the API. One is in view."""

    def __init__(self, server: Connection, say: Callable[[str], None]) -> None:
        self.server, self.say, self.name = server, say, ""
        self.rooms: list[str] = []
        self.room = ""
        self.match: JSON = {}
        """As it was last shown. A move is chosen from this, so it is never made blind."""
        self.last_told: dict[str, int] = {}
        self.lock = Lock()

    def run(self, lines: Iterable[str]) -> None:
        self.server.skip_old_news()
        self.name = self.server.call("/me/")["username"]
        self.say(f"Hello, {self.name}. /help says what you can do.")
        self.list_rooms()
        self.go_to_next()
        Thread(target=self._follow_feed, daemon=True).start()
        for line in map(str.strip, lines):
            if line.lower() in ("/quit", "quit", "exit"):
                return
            with self._in_turn():
                self.obey(line)

    def _follow_feed(self) -> None:
        try:
            while True:
                for entry in self.server.wait_for_news():
                    with self._in_turn():
                        self.hear(entry)
        except (CannotConnect, Refused) as error:
            self.say(str(error))
            signal.pthread_kill(main_thread().ident or 0, signal.SIGINT)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """News and typing take turns, and a refusal stops neither."""
        with self.lock:
            try:
                yield
            except Refused as refusal:
                self.say(str(refusal))

    def hear(self, entry: JSON) -> None:
        paths = {"match": "matches", "tournament": "tournaments", "club": "clubs"}
        room = next((f"/{path}/{entry[key]}/" for key, path in paths.items() if entry[key]), "")
        if not self.room and entry["type"] in ("invitation", "your_turn"):
            return self.go_to(room)
        is_here = bool(room) and room == self.room
        if not (is_here and entry["type"] in TOLD_BY_THE_TABLE):
            self.say(f"{self._tag(room)} {entry['text']}" if room else entry["text"])
        if is_here and entry["message"]:
            self._mark_read(entry["message"])
        elif is_here and self.match:
            self.show(self.server.call(f"{room}?text=true"), only_if_changed=True)
        return None

    def obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        match command.lower():
            case "":
                self.go_to_next()
            case "/help" | "help" | "?":
                self.say(HELP)
            case "/list":
                self.list_rooms()
            case "/say" if self.room and rest:
                self.server.call(f"{self.room}messages/", {"text": rest})
                self.say(f"{self._tag(self.room)} You said: {rest}")
            case "/new" if " with " in rest:
                self.start(*rest.split(" with ", 1))
            case "/resign" if self.match and rest != "yes":
                self.say("Resigning is final. To do it, type /resign yes")
            case "/join" | "/leave" | "/return" | "/rematch" | "/resign" if self.match:
                match = self.server.call(f"{self.room}{command[1:].lower()}/?text=true", {})
                self.show(match, with_talk=command.lower() == "/join")
            case number if number in (f"/{n + 1}" for n in range(len(self.rooms))):
                self.go_to(self.rooms[int(number[1:]) - 1])
            case other if other.startswith("/"):
                self.say(f"“{line}” does nothing here. These do:\n{HELP}")
            case _:
                self.move(line)

    def list_rooms(self) -> None:
        found = {
            _room_of(match): match["text"].splitlines()[0]
            for status in ("active", "open")
            for match in self.server.listed("/matches/", f"status={status}&text=true")
        }
        for club in self.server.listed("/clubs/"):
            found[f"/clubs/{club['slug']}/"] = f"{club['name']}, your club"
        lines = {room: f"{self._tag(room)} {text}" for room, text in found.items()}
        in_order = [lines[room] for room in self.rooms if room in lines]
        self.say("\n".join(in_order) or "You have no match and no club. /new starts a match.")

    def go_to_next(self) -> None:
        waiting = list(map(_room_of, self.server.listed("/matches/", "waiting_on=me")))
        if not waiting:
            return self.say("No match waits for you. You will be told when one does.")
        after = waiting.index(self.room) + 1 if self.room in waiting else 0
        return self.go_to(waiting[after % len(waiting)])

    def go_to(self, room: str) -> None:
        if room.startswith("/matches/"):
            self.show(self.server.call(f"{room}?text=true"))
        else:
            name = self.server.call(room)["name"]
            self.room, self.match = room, {}
            self.say(f"\n{self._tag(room)} {name}. /say talks here.")
            self._recall_talk()

    def start(self, game: str, names: str) -> None:
        players = [self.name, *re.split(", *| and ", names)]
        is_in_club = self.room.startswith("/clubs/")
        club = self.room.split("/")[2] if is_in_club else self.match.get("club")
        asked = {"game": "_".join(game.lower().split()), "players": players, "club": club}
        self.show(self.server.call("/matches/?text=true", asked))

    def move(self, typed: str) -> None:
        if not (labels := self.match.get("legal_move_labels")):
            return self.say("You have no move to make here. To talk, begin with /say.")
        if len(meant := moves_meant(typed, labels)) != 1:
            doubt = "Which move" if meant else f"You have no move “{typed}”. Choose"
            return self.say(f"{doubt}: {_choices(meant or labels)}")
        move = self.match["legal_moves"][labels.index(meant[0])]
        return self.show(self.server.call(f"{self.room}moves/?text=true", move))

    def show(self, match: JSON, *, only_if_changed: bool = False, with_talk: bool = False) -> None:
        if only_if_changed and all(match[k] == self.match[k] for k in ("last_event", "text")):
            return
        is_new_room, self.room, self.match = _room_of(match) != self.room, _room_of(match), match
        self.say("")
        if is_new_room or with_talk:
            self._recall_talk()
        after = self.last_told.get(self.room, max(match["last_event"] - EVENTS_RECALLED, -1))
        for event in self.server.listed(f"{self.room}events/", f"after={after}&text=true"):
            if event["n"] <= match["last_event"]:
                self.say(f"  {event['text']}")
        self.last_told[self.room] = match["last_event"]
        self.say(f"{self._tag(self.room)} {match['text']}")
        if prompt := _prompt(match):
            self.say(prompt)

    def _recall_talk(self) -> None:
        # A match's talk is not for someone who has only been invited.
        with suppress(Refused):
            messages = list(self.server.listed(f"{self.room}messages/", "limit=200"))
            for message in messages[-MESSAGES_RECALLED:]:
                who = "You" if message["player"] == self.name else message["player"]
                self.say(f"  {who} said: {tidy(message['text'])}")
            if messages:
                self._mark_read(messages[-1]["id"])

    def _mark_read(self, message: int) -> None:
        self.server.call(f"{self.room}messages/read/", {"id": message}, "PUT")

    def _tag(self, room: str) -> str:
        if room not in self.rooms:
            self.rooms.append(room)
        return f"[{self.rooms.index(room) + 1}]"


def _room_of(match: JSON) -> str:
    return f"/matches/{match['id']}/"


def _prompt(match: JSON) -> str:
    if labels := match["legal_move_labels"]:
        return f"Type a word of your move: {_choices(labels)}"
    if match["finished_at"]:
        return ""
    if match["seat"] is None:
        return "You have no seat in it."
    if not match["joined"][match["seat"]]:
        return "/join accepts, and /leave declines."
    return "/return takes your seat back." if match["presence"][match["seat"]] == "away" else ""


def _choices(labels: list[str]) -> str:
    """Words that they all begin with are said once."""
    start = min((label[: label.rfind(" ") + 1] for label in labels), key=len)
    if not all(label.startswith(start) for label in labels):
        return " | ".join(labels)
    return start + " | ".join(label.removeprefix(start) for label in labels)


def moves_meant(typed: str, labels: list[str]) -> list[str]:
    """Moves have no numbers of their own, which would be taken for the numbers in their names."""
    words = {label: re.findall(r"\w+", label.lower()) for label in labels}
    wanted = re.findall(r"\w+", typed.lower())

    def fits(want: str, word: str) -> bool:
        return want == word or (want.isalpha() and want == word[0])

    fitting = [
        label
        for label, own in words.items()
        if wanted and all(any(fits(want, word) for word in own) for want in wanted)
    ]
    return [label for label in fitting if words[label] == wanted] or fitting
