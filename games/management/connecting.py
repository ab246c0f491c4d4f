"""What the commands that are clients of a server share."""

import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.botkit.bot_files import BotError
from games.botkit.connection import CannotConnect, Connection, Refused
from games.management.telling import TellingCommand
from games.names import printable


class ClientCommand(TellingCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--url", required=True, help="Such as http://127.0.0.1:8000.")

    def connect(self, url: str) -> Connection:
        token = os.environ.get("CARDCLUB_TOKEN", "").strip()
        if not (token.isascii() and token.isprintable() and token):
            raise CommandError("Put a token in CARDCLUB_TOKEN. A player's Account page makes one.")
        if not url.startswith(("http://", "https://")):
            raise CommandError("--url must begin with http:// or https://.")
        return Connection(url, token, self.say)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (BotError, CannotConnect, Refused) as error:
            raise CommandError(printable(str(error))) from None
