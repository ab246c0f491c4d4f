"""This replaces Django's command, which wants a name's exact case and trips on guests."""

from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.accounts.selectors import get_account
from games.accounts.services import replace_password
from games.errors import Refusal


class Command(BaseCommand):
    help = "Give a player a new password, which ends their tokens, logins, webhooks and devices."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        try:
            player = get_account(name)
            password = getpass(f"New password for {player}: ")
            if password != getpass("The same again: "):
                raise CommandError("The two differ, so nothing was changed.")
            replace_password(player, password)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except EOFError:
            raise CommandError("No password was given, so nothing was changed.") from None
        self.stdout.write(
            f"{player} has a new password. Their webhooks and devices are turned off."
        )
