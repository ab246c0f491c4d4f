import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.botkit.bot_files import BotError, BotFile
from games.botkit.client import Client
from games.management.telling import TellingCommand


class Command(TellingCommand):
    help = "Play a bot on a server, as the player whose token is in CARDCLUB_TOKEN, until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A Python file with choose(match).")
        parser.add_argument("--url", required=True, help="Such as http://127.0.0.1:8000.")

    def handle(self, *, file: str, url: str, **options: Any) -> None:
        token = os.environ.get("CARDCLUB_TOKEN", "").strip()
        if not (token.isascii() and token.isprintable() and token):
            raise CommandError("Put the bot's token in CARDCLUB_TOKEN. Its Account page makes one.")
        if not url.startswith(("http://", "https://")):
            raise CommandError("--url must begin with http:// or https://.")
        try:
            Client(BotFile(file), url, token, self.say).run()
        except BotError as error:
            raise CommandError(error) from None
