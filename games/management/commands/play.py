import sys
from typing import Any

from games.botkit.terminal import Terminal
from games.management.connecting import ClientCommand
from games.names import printable


class Command(ClientCommand):
    help = "Play in this terminal, as the player whose token is in CARDCLUB_TOKEN."

    def handle(self, *, url: str, **options: Any) -> None:
        # Not sys.stdin itself, whose lock a thread would still hold when Python exits.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
            lines = (line.decode(errors="replace") for line in typed)
            Terminal(self.connect(url), self.show).run(lines)

    def show(self, text: str) -> None:
        self.stdout.write(f"{printable(text)}\n")
        self.stdout.flush()
