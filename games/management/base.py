"""What the commands that import and export share."""

import hashlib
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.clubs.selectors import find_club
from games.errors import Refusal
from games.history.formats.hints import Hints, Similar, check_hints
from games.history.formats.report import ImportReport, Remedy
from games.history.formats.results.spreadsheets.roles import roles_in_words
from games.history.services.aliases import check_aliases
from games.history.services.importing import imports, previews
from games.history.services.importing.previews import Preview
from games.management.telling import TellingCommand
from games.models import Club, Import
from games.rules.words import listed

FLAGS = {
    Remedy.GAME: "Name the game with --game.",
    Remedy.DATES: "Say which with --dates day-first or --dates month-first.",
    Remedy.DAY: "Name one with --day 2026-03-14, or a column with --column HEADING=date.",
    Remedy.YEAR: "Give it with --year.",
    Remedy.NUMBERS: "Say which with --numbers scores, points or places. Cards left are scores.",
    Remedy.SPELLINGS: 'Say so with --spelling "NAME=GAME", or with "NAME=ignore" for another.',
    Remedy.NEW_PLAYERS: 'Add --new-players, and --column "HEADING=ignore" for any that is no one.',
    Remedy.SIMILAR: "Say which with --similar replace, add or skip.",
    Remedy.COLUMNS: f'Give a role with --column "HEADING=ROLE". Roles: {roles_in_words()}.',
    Remedy.ARCHIVE: "To store it, use import_archive.",
}


def require_club(slug: str) -> Club:
    if (club := find_club(slug)) is None:
        raise CommandError(f"No club has the slug {slug}: found it first.")
    return club


def assignment(text: str) -> tuple[str, str]:
    left, _, right = text.rpartition("=")
    if not left:
        raise ArgumentTypeError(f"“{text}” needs two parts, with = between them.")
    return left, right


class ImportCommand(TellingCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--similar",
            default="",
            choices=list(map(str, Similar)),
            help="What to do with a play that looks like a mended form of a stored result.",
        )
        parser.add_argument(
            "--alias",
            action="append",
            default=[],
            type=assignment,
            dest="aliases",
            metavar="NAME=PLAYER",
            help="Whom a name in the file means, from now on; repeatable.",
        )

    def hints_from(self, options: dict[str, Any]) -> Hints:
        given = {name: options[name] for name in Hints._fields if name in options}
        given |= {name: dict(pairs) for name, pairs in given.items() if isinstance(pairs, list)}
        hints = Hints(**given)
        check_hints(hints)
        return hints

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None

    def print_report(
        self, report: ImportReport, *, skip_bad: bool, more: Sequence[str] = ()
    ) -> None:
        """Stops at faults, unless they are to be skipped."""
        if report.columns:
            roles = (f"{each['heading']}={each['role'] or '?'}" for each in report.columns)
            self.say(f"Columns: {', '.join(roles)}")
        if report.blockers or (report.faults and not skip_bad):
            advice = [FLAGS[Remedy(remedy)] for remedy in report.remedies]
            if not report.blockers:
                advice.append(f"With --skip-bad, all but {report.fault_count} would be.")
            lines = [" ".join(["Nothing was stored.", *advice]), *report.faults, *report.blockers]
            raise CommandError("\n".join([*lines, *more]))
        for fault in report.faults:
            self.say(f"Skipped as bad. {fault}")
        for line in (*(f"Warning. {each}" for each in report.warnings), *report.notes):
            self.say(line)
        for reason, count in report.skipped.items():
            places = report.skipped_at[reason]
            self.say(
                f"Skipped {count}, {reason}: {', '.join(places)}{', …' * (count > len(places))}"
            )

    def run_import(
        self,
        club: Club,
        name: str,
        file: Path,
        hints: Hints,
        *,
        is_archive: bool,
        dry_run: bool,
        skip_bad: bool,
    ) -> str:
        check_aliases(club, hints.aliases)
        readable = imports.match_reader(club, file, is_archive, hints)
        preview, plan = previews.preview_import(club, readable, hints, self.progress("Checking"))
        pairs = [
            f"{pair['where']}\n  The club has: {pair['stored']}\n  The file has: {pair['given']}"
            for pair in preview.similar
        ]
        self.print_report(preview, skip_bad=skip_bad, more=pairs)
        self._name_people(preview)
        changes = {"Completed": preview.completed, "Replaced": preview.replaced}
        changed = "".join(f" {what}: {count}." for what, count in changes.items() if count)
        if dry_run:
            counts = f"{preview.new}. Already there: {preview.already_there}.{changed}"
            return f"Would add to {club.slug}: {counts}"
        added = 0
        with file.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        is_a_repeat = club.imports.filter(file_digest=digest, stage=Import.Stage.STORED).exists()
        if (
            preview.adds_anything
            or preview.similar
            or (preview.is_worth_storing and not is_a_repeat)
        ):
            new = Import(
                club=club, file_name=Path(name).name, file_digest=digest, is_archive=is_archive
            )
            imports.store_import(new, readable, preview, plan, self.progress("Storing"))
            added = new.matches.count()
            self.say(f"To undo it: cardclub undo_import {new.public_id}")
        unfinished = f" Skipped as unfinished: {preview.skipped.get('unfinished', 0)}." * is_archive
        there = preview.new + preview.already_there - added
        return f"Added to {club.slug}: {added}. Already there: {there}.{unfinished}{changed}"

    def _name_people(self, preview: Preview) -> None:
        groups = {
            "Members": preview.members,
            "Guests": preview.guests,
            "New guests": preview.new_guests,
            "New seasons": preview.new_seasons,
        }
        for label, names in groups.items():
            if names:
                self.say(f"{label}: {listed(names)}")
        for name, like in preview.near_matches.items():
            self.say(f"Is {name} the club's {like}? If so, merge the two afterwards.")
