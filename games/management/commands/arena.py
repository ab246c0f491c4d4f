import json
from argparse import ArgumentParser
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.botkit.arena import Arena, Results
from games.botkit.bot_files import BotError
from games.errors import Refusal
from games.management.telling import TellingCommand
from games.names import BOT_PREFIX
from games.rules.bots import BOTS
from games.rules.protocol import Options
from games.rules.registry import all_games, get_game
from games.rules.words import either

MATCHES = range(1, 1_000_001)


class Command(TellingCommand):
    help = "Play bots against each other, with the seats rotated. It needs no server or database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[game.key for game in all_games()])
        parser.add_argument(
            "bots", nargs="+", metavar="bot", help=f"{either(['A Python file', *BOTS])}."
        )
        parser.add_argument("--matches", type=int, default=300, help="300 by default.")
        parser.add_argument("--seed", type=int, default=0, help="The same seed, the same matches.")
        parser.add_argument(
            "--option", action="append", default=[], metavar="NAME=VALUE", help="Such as target=1."
        )
        parser.add_argument("--json", action="store_true", help="One line of JSON for each bot.")
        parser.add_argument(
            "--records", type=Path, metavar="FILE", help="Also write the matches as an archive."
        )

    def handle(self, *, game: str, bots: list[str], matches: int, **asked: Any) -> None:
        rules = get_game(game)
        if len(bots) not in rules.seats:
            raise CommandError(f"{rules.title} takes {rules.seats_in_words}, not {len(bots)}.")
        if any(bot.startswith(BOT_PREFIX) and bot not in BOTS for bot in bots):
            raise CommandError(f"A bot is {either(['a Python file', *BOTS])}.")
        for bot in bots:
            if BOT_PREFIX + bot in BOTS and not Path(bot).is_file():
                raise CommandError(f"There is no file {bot}. Did you mean {BOT_PREFIX}{bot}?")
        if matches not in MATCHES:
            raise CommandError(f"--matches must be from {MATCHES[0]} to {MATCHES[-1]:,}.")
        try:
            arena = Arena(game, bots, rules.parse_options(_options(asked["option"])), asked["seed"])
            results = self._run(arena, matches, asked["records"])
        except (Refusal, BotError) as error:
            raise CommandError(error) from None
        except BrokenProcessPool:
            raise CommandError("A process that played matches died: did a bot end it?") from None
        labels = [f"{b} ({n + 1})" if bots.count(b) > 1 else b for n, b in enumerate(bots)]
        if asked["json"]:
            self._print_json(bots, results)
        else:
            self._print_table(labels, results)
        if results.unfinished:
            self.say(f"Nobody won {results.unfinished:,} of them: the bots tied again and again.")
        times = (f"{bot} {results.milliseconds_a_choice(n):.2f}" for n, bot in enumerate(labels))
        self.say(f"Milliseconds for a choice: {', '.join(times)}.")

    def _run(self, arena: Arena, matches: int, records: Path | None) -> Results:
        progress = self.progress(f"Playing {matches:,} matches")
        if records is None:
            return arena.run(matches, progress)
        if records.exists():
            raise CommandError(f"{records} exists already: remove it, or choose another name.")
        with records.open("w") as file:
            try:
                return arena.run(matches, progress, lambda r: print(json.dumps(r), file=file))
            except BaseException:
                records.unlink()
                raise

    def _print_json(self, bots: list[str], results: Results) -> None:
        for n, bot in enumerate(bots):
            line = {"bot": bot, "wins": results.wins[n], "share": results.share(n)}
            self.stdout.write(json.dumps(line | {"interval": results.interval(n)}))

    def _print_table(self, bots: list[str], results: Results) -> None:
        width = max(map(len, bots))
        self.stdout.write(f"{'bot':{width}} {'wins':>9} {'share':>7}   95% interval")
        for n, bot in enumerate(bots):
            low, high = results.interval(n)
            figures = f"{results.wins[n]:9,} {results.share(n):7.1%}   {low:.1%} to {high:.1%}"
            self.stdout.write(f"{bot:{width}} {figures}")
        self.stdout.write(f"A fair share of {results.matches:,} matches is {1 / len(bots):.1%}.")


def _options(given: list[str]) -> Options:
    pairs = (each.partition("=") for each in given)
    return {name: int(value) if value.isdecimal() else value for name, _, value in pairs}
