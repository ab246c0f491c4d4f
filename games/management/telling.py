"""A command whose outcome goes to standard output, and all else to standard error."""

import time
from collections.abc import Callable

from django.core.management import BaseCommand

from games.names import printable

PROGRESS_SECONDS = 2


class TellingCommand(BaseCommand):
    requires_system_checks = []

    def say(self, text: str) -> None:
        self.stderr.write(printable(text), style_func=str)

    def progress(self, doing: str) -> Callable[[float], None]:
        told_at = time.monotonic()

        def tell(share: float) -> None:
            nonlocal told_at
            if time.monotonic() - told_at > PROGRESS_SECONDS:
                told_at = time.monotonic()
                self.say(f"{doing}: {share:.0%}")

        return tell
