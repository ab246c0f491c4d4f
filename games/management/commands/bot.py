from argparse import ArgumentParser
from typing import Any

from games.botkit.bot_files import BotFile
from games.botkit.client import Client
from games.management.connecting import ClientCommand


class Command(ClientCommand):
    help = "Play a bot on a server, as the player whose token is in CARDCLUB_TOKEN, until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A Python file with choose(match).")
        super().add_arguments(parser)

    def handle(self, *, file: str, url: str, **options: Any) -> None:
        server = self.connect(url)
        Client(BotFile(file), server, self.say).run()
