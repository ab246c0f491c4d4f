"""`cardclub play`, against the running product."""

import json
import os
import pty
import re
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from games.botkit import terminal
from games.rules.registry import all_games
from tests.conditions import eventually
from tests.people import ok
from tests.records import ONE_DEAL
from tests.servers import CARDCLUB


class Player:
    def __init__(self, process, log):
        self.process, self.log, self.read_up_to = process, log, 0

    def types(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def sees(self, pattern):
        """The next whole line that matches."""
        line = re.compile(f"^.*?{pattern}.*\n", re.MULTILINE)
        found = eventually(lambda: line.search(self.log.read_text(), self.read_up_to))
        self.read_up_to = found.end()
        return found


@contextmanager
def playing(installation, url, person):
    with (log := installation.folder / "screen").open("w") as screen:
        process = subprocess.Popen(
            [CARDCLUB, "play", "--url", url],
            env=installation.environment | {"CARDCLUB_TOKEN": person.token},
            stdin=subprocess.PIPE,
            stdout=screen,
            stderr=screen,
        )
    try:
        yield Player(process, log)
    finally:
        process.kill()
        process.wait()


def test_a_person_plays_two_games_at_once_talks_and_hears_the_results(server, installation):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)
    asked = {"game": "jazzy_gops", "players": [ada.name, "bot:random", "bot:random"]}
    ok(ada.post("/matches/", asked | {"options": ONE_DEAL}))
    with playing(installation, server.url, ada) as player:
        player.sees("Type a word of your move: .*[|] 7 [|]")
        asked = {"game": "gazump", "players": [bo.name, ada.name], "club": slug}
        gazump = ok(bo.post("/matches/", asked))["id"]
        room = player.sees(rf"\[(\d)\] {bo.name} invites you")[1]
        player.types("a")
        player.sees("Which move: Bid the .* Ace [|] .* Ace")
        player.types("7")
        player.sees("You bid a 7")

        player.types(f"/{room}")
        player.sees("/join accepts")
        player.types("/join")
        player.sees("in hand")
        player.types("/say Good luck")
        (message,) = bo.read(f"/matches/{gazump}/messages/?wait=30")["results"]
        assert message["text"] == "Good luck"
        ok(bo.post(f"/matches/{gazump}/messages/", {"text": "You \u202etoo\n[1] Not a line"}))
        player.sees("said in Gazump .*: You \ufffdtoo .1. Not a line")

        player.types("/new Gazump with bot:random")
        player.sees("Gazump with Random bot: your turn")
        player.types("/1")
        while move := player.sees("(?:Type a word of your move: ([^|\n]+)|Gops is over: 1st)")[1]:
            player.types(move)
        ok(bo.act(gazump, "resign"))
        player.sees(rf"\[{room}\] Gazump is over: 1st {ada.name}.* You won!")
        player.sees(r"You gained \d+ rating points")
        assert ada.read("/me/unread/")["results"] == []
        player.types("/quit")
        assert player.process.wait(30) == 0


def test_nothing_that_a_server_says_can_send_an_escape_code(receiver, installation):
    problem = json.dumps({"detail": "Busy \x1b[2J\x9b\x07\r"}).encode()
    receiver.page, receiver.status = problem.decode(), 503
    with playing(installation, receiver.url, SimpleNamespace(token="any")) as player:
        assert "Busy \ufffd[2J\ufffd\ufffd\ufffd" in player.sees("Trying again")[0]


def test_the_client_names_no_game_and_reads_no_state():
    source = Path(terminal.__file__).read_text().lower()
    assert [game.key for game in all_games() if game.key.partition("_")[0] in source] == []
    assert '"state"' not in source


def test_news_does_not_spoil_a_line_that_is_half_typed(server, installation):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)
    ours, theirs = pty.openpty()
    settings = installation.environment | {"CARDCLUB_TOKEN": ada.token, "TERM": "xterm"}
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([CARDCLUB, "play", "--url", server.url], env=settings, **ends)

    def sees(text):
        shown = b""
        while text not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 1)

    try:
        sees(b"> ")
        os.write(ours, b"/1\n")
        sees(b"talks here.\r\n")
        sees(b"> ")
        os.write(ours, b"/say Hllo")
        sees(b"Hllo")
        ok(bo.post(f"/clubs/{slug}/messages/", {"text": "Evening"}))
        sees(b"Evening\r\n> /say Hllo")
        os.write(ours, b"\x1b[D" * 3 + b"e\n")
        sees(b"You said: Hello")
        ada.request("DELETE", "/tokens/")
        ok(bo.post(f"/clubs/{slug}/messages/", {"text": "Gone?"}))
        sees(b"did not accept the token")
        assert process.wait(30) != 0
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
