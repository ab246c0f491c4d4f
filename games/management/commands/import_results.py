import json
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from games.history.formats.report import ImportReport
from games.history.formats.results.collector import Known
from games.history.formats.results.dates import ORDERS
from games.history.formats.results.numbers import MEANINGS
from games.history.formats.results.plays import Play
from games.history.formats.results.spreadsheets.roles import roles_in_words
from games.history.formats.sources import plays_in
from games.history.services.importing.imports import read_plays
from games.management.base import ImportCommand, assignment, require_club
from games.management.files import temporary_copy
from games.rules.registry import get_game


class Command(ImportCommand):
    help = "Store results of games played at a table, from CSV, TSV, xlsx or a BG Stats export."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="The results; - for standard input.")
        parser.add_argument("--club", metavar="SLUG", dest="slug", help="A dry run needs none.")
        parser.add_argument("--game", default="", help="The game, where the file names none.")
        parser.add_argument(
            "--dates", default="", choices=ORDERS, help="Where the file does not show."
        )
        parser.add_argument("--day", default="", help="Of every play, where a sheet has no dates.")
        parser.add_argument("--year", type=int, help="Of the first date, where dates have none.")
        parser.add_argument("--numbers", default="", choices=MEANINGS, help="Where several fit.")
        parser.add_argument(
            "--new-players", action="store_true", help="Headings that the club lacks are people."
        )
        repeatable: dict[str, Any] = {"action": "append", "default": [], "type": assignment}
        parser.add_argument(
            "--column",
            dest="columns",
            metavar="HEADING=ROLE",
            help=f"What a column holds; repeatable. The roles: {roles_in_words()}.",
            **repeatable,
        )
        parser.add_argument(
            "--spelling",
            dest="spellings",
            metavar="NAME=GAME",
            help="The game that a name such as Gops means, or ignore; repeatable.",
            **repeatable,
        )
        super().add_arguments(parser)
        parser.add_argument("--skip-bad", action="store_true", help="Store the good rows anyway.")
        parser.add_argument(
            "--dry-run", action="store_true", help="Print the plays, and store nothing."
        )
        parser.add_argument(
            "--json", action="store_true", dest="as_json", help="A line for each play."
        )

    def handle(
        self, *, file: str, slug: str | None, dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        hints, skip_bad = self.hints_from(options), options["skip_bad"]
        if not slug and not dry_run:
            raise CommandError("Name the club with --club, or only look with --dry-run.")
        club, report = require_club(slug) if slug else None, ImportReport()
        with temporary_copy(file) as copy:
            if club:
                outcome = self.run_import(
                    club, file, copy, hints, is_archive=False, dry_run=dry_run, skip_bad=skip_bad
                )
                (self.say if as_json else self.stdout.write)(outcome)
                plays = read_plays(club, copy, hints, report) if dry_run or as_json else []
            else:
                # With no club there is no time zone, and somewhere it is tomorrow.
                plays = plays_in(
                    copy, hints, timezone.now().date() + timedelta(days=1), report, Known()
                )
                self.print_report(report, skip_bad=skip_bad)
        for play in plays:
            self.stdout.write(_as_json(play) if as_json else _as_row(play))


def _as_json(play: Play) -> str:
    ranks = dict(zip(play.names, play.ranks, strict=True))
    return json.dumps(
        {"date": str(play.day), "game": play.game, "ranks": ranks}, ensure_ascii=False
    )


def _as_row(play: Play) -> str:
    seats = sorted(zip(play.ranks, play.names, play.scores, strict=True))
    placed = (
        f"{rank}. {name}{'' if score is None else f' ({score})'}" for rank, name, score in seats
    )
    return f"{play.day}  {get_game(play.game).title:<10}  {'  '.join(placed)}"
