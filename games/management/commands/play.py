import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from games.botkit.terminal import Terminal
from games.management.connecting import ClientCommand
from games.names import printable

PROMPT = "> "
CLEAR_LINE = "\r\x1b[K"


class Command(ClientCommand):
    help = "Play in this terminal, as the player whose token is in CARDCLUB_TOKEN."
    is_typing = False

    def handle(self, *, url: str, **options: Any) -> None:
        Terminal(self.connect(url), self.say).run(self.lines())

    def lines(self) -> Iterator[str]:
        # Loading it gives `input` its editing keys, which no other command should get.
        import readline

        self.typed = readline.get_line_buffer
        is_a_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        with suppress(EOFError):
            while True:
                self.is_typing = is_a_terminal
                line = input(PROMPT * is_a_terminal)
                self.is_typing = False
                yield line

    def say(self, text: str) -> None:
        """News goes above a line that is half typed."""
        shown = f"{printable(text)}\n"
        if self.is_typing:
            shown = f"{CLEAR_LINE}{shown}{PROMPT}{self.typed()}"
        self.stdout.write(shown, ending="")
        self.stdout.flush()
