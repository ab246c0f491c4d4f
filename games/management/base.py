"""What the commands that import and export share."""

import time
from pathlib import Path

from django.core.management import BaseCommand, CommandError

from games.clubs.selectors import find_club
from games.history.formats.report import ImportReport
from games.history.formats.results.plays import Hints
from games.history.formats.sources import ProgressCallback
from games.history.services import imports, previews
from games.history.services.previews import Preview
from games.models import Club
from games.rules.words import listed

PROGRESS_SECONDS = 2


def require_club(slug: str) -> Club:
    if (club := find_club(slug)) is None:
        raise CommandError(f"No club has the slug {slug}: found it first.")
    return club


class ImportCommand(BaseCommand):
    """A command whose outcome goes to standard output, and all else to standard error."""

    requires_system_checks = []

    def say(self, text: str) -> None:
        self.stderr.write(text, style_func=str)

    def progress(self, doing: str) -> ProgressCallback:
        told_at = time.monotonic()

        def tell(share: float) -> None:
            nonlocal told_at
            if time.monotonic() - told_at > PROGRESS_SECONDS:
                told_at = time.monotonic()
                self.say(f"{doing}: {share:.0%}")

        return tell

    def print_report(
        self, report: ImportReport, *, skip_bad: bool = False, advice: str = ""
    ) -> None:
        """Stops at faults, unless they are to be skipped."""
        faults = list(report.faults)
        if unshown := report.fault_count - len(faults):
            faults.append(f"And {unshown} more.")
        if faults and not skip_bad:
            raise CommandError("\n".join([f"Nothing was stored.{advice}", *faults]))
        for line in (*(f"Skipped as bad. {fault}" for fault in faults), *report.notes):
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
        advice = " With --skip-bad, the good records would be." if is_archive else ""
        self.print_report(preview, skip_bad=skip_bad, advice=advice)
        self._name_people(preview)
        total = preview.new + preview.already_there
        if dry_run:
            return (
                f"Would add to {club.slug}: {preview.new}. Already there: {preview.already_there}."
            )
        added = 0
        if preview.new:
            done = imports.store_import(
                club, Path(name).name, readable, is_archive, preview, self.progress("Storing")
            )
            added = done.matches.count()
            self.say(f"To undo it: cardclub undo_import {done.public_id}")
        unfinished = f" Skipped as unfinished: {preview.skipped.get('unfinished', 0)}." * is_archive
        return f"Added to {club.slug}: {added}. Already there: {total - added}.{unfinished}"

    def _name_people(self, preview: Preview) -> None:
        groups = {
            "Members": preview.members,
            "Guests": preview.guests,
            "New guests": preview.new_guests,
        }
        for label, names in groups.items():
            if names:
                self.say(f"{label}: {listed(names)}")
