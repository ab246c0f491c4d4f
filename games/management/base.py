"""What the commands that import and export share."""

import hashlib
from pathlib import Path

from django.core.management import CommandError

from games.clubs.selectors import find_club
from games.errors import Refusal
from games.history.formats.report import ImportReport, Remedy
from games.history.formats.results.hints import Hints
from games.history.formats.results.roles import roles_in_words
from games.history.services import imports, previews
from games.history.services.previews import Preview
from games.management.telling import TellingCommand
from games.models import Club, Import
from games.rules.words import listed

FLAGS = {
    Remedy.GAME: "Name the game with --game.",
    Remedy.DATES: "Say which with --dates day-first or --dates month-first.",
    Remedy.COLUMNS: f'Give a role with --column "HEADING=ROLE". Roles: {roles_in_words()}.',
    Remedy.ARCHIVE: "To store it, use import_archive.",
}


def require_club(slug: str) -> Club:
    if (club := find_club(slug)) is None:
        raise CommandError(f"No club has the slug {slug}: found it first.")
    return club


class ImportCommand(TellingCommand):
    def print_report(self, report: ImportReport, *, skip_bad: bool) -> None:
        """Stops at faults, unless they are to be skipped."""
        if report.columns:
            roles = (f"{each['heading']}={each['role'] or '?'}" for each in report.columns)
            self.say(f"Columns: {', '.join(roles)}")
        if report.blockers or (report.faults and not skip_bad):
            advice = [FLAGS[Remedy(remedy)] for remedy in report.remedies]
            if not report.blockers:
                advice.append(f"With --skip-bad, all but {report.fault_count} would be.")
            lines = [" ".join(["Nothing was stored.", *advice]), *report.faults, *report.blockers]
            raise CommandError("\n".join(lines))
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
        hints: Hints | None = None,
        *,
        dry_run: bool = False,
        skip_bad: bool = False,
    ) -> str:
        """Imports a file of results if ``hints`` are given, and otherwise an archive."""
        is_archive = hints is None
        readable = imports.match_reader(club, file, is_archive, hints or Hints())
        preview = previews.preview_import(club, readable, self.progress("Checking"))
        self.print_report(preview, skip_bad=skip_bad)
        self._name_people(preview)
        total = preview.new + preview.already_there
        if dry_run:
            return (
                f"Would add to {club.slug}: {preview.new}. Already there: {preview.already_there}."
            )
        added = 0
        with file.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        is_a_repeat = club.imports.filter(file_digest=digest, stage=Import.Stage.STORED).exists()
        if preview.adds_anything or (preview.is_worth_storing and not is_a_repeat):
            file_name, progress = Path(name).name, self.progress("Storing")
            try:
                done = imports.store_import(
                    club, file_name, digest, readable, is_archive, preview, progress
                )
            except Refusal as refusal:
                raise CommandError(refusal.detail) from None
            added = done.matches.count()
            self.say(f"To undo it: cardclub undo_import {done.public_id}")
        unfinished = f" Skipped as unfinished: {preview.skipped.get('unfinished', 0)}." * is_archive
        return f"Added to {club.slug}: {added}. Already there: {total - added}.{unfinished}"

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
