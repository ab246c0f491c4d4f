"""Taking an import through its stages: the worker does so for an upload, a command for its own."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import lock_club
from games.errors import Code, Refusal
from games.history.formats import sources
from games.history.formats.results.plays import Hints
from games.history.formats.sources import Progress, unwatched
from games.history.services import archives, previews
from games.history.services.previews import Preview
from games.lib.failures import contained
from games.lib.signals import results_changed, results_withdrawn
from games.models import Action, Club, Import, Match, Player
from games.names import is_printable

Stage = Import.Stage

TASK = "games.import"
LEASE = timedelta(minutes=2)
UNDO_BATCH_SIZE = 50
NAMING_KEYS = ("members", "guests", "new_guests", "sample")


def readable(club: Club, file: Path, is_archive: bool, hints: Hints) -> sources.Readable:
    return (
        sources.archive_file(file) if is_archive else sources.results_file(file, hints, club.now())
    )


def store_now(
    club: Club,
    file_name: str,
    file: sources.Readable,
    is_archive: bool,
    preview: Preview,
    progress: Progress,
) -> Import:
    """For a command, which has checked the file already."""
    new = club.imports.create(
        file_name=as_file_name(file_name),
        is_archive=is_archive,
        stage=Stage.STORING,
        preview=asdict(preview),
        leased_until=timezone.now() + LEASE,
    )
    club.log.create(action=Action.IMPORTED, note=new.file_name)
    archives.store(club, file, new, _noting(new, progress))
    _reach(new, Stage.STORED)
    return new


def undo_now(import_id: str, progress: Progress) -> tuple[Club, int]:
    """For a command. The club, and how many matches it lost."""
    with transaction.atomic():
        found = Import.objects.select_for_update().filter(public_id=import_id).first()
        if found is None:
            raise Refusal(Code.NOT_FOUND, f"No import has the id {import_id}.")
        if found.is_at_work and found.leased_until > timezone.now():
            raise Refusal(
                Code.IMPORT_NOT_READY, "It is still at work: try again when it has ended."
            )
        begin_undoing(found, None)
        found.leased_until = timezone.now() + LEASE
        found.save()
    count = found.matches.count()
    _remove_matches(found, progress)
    return found.club, count


def begin_undoing(found: Import, actor: Player | None) -> None:
    """The caller saves it. One that is undone already, or being undone, is not logged again."""
    if found.stage in (Stage.CHECKING, Stage.CHECKED):
        raise Refusal(Code.IMPORT_NOT_READY, "It has not been stored, so there is nothing to undo.")
    if found.stage not in (Stage.UNDOING, Stage.UNDONE):
        found.club.log.create(actor=actor, action=Action.IMPORT_UNDONE, note=found.file_name)
    found.stage = Stage.UNDOING


def work_on_the_next() -> bool:
    """False if none was due. Each stage can be done again, so a worker may die in the middle."""
    now = timezone.now()
    due = Import.objects.filter(stage__in=Import.AT_WORK, leased_until__lte=now)
    found = due.order_by("pk").select_related("club").first()
    if found and due.filter(pk=found.pk, stage=found.stage).update(leased_until=now + LEASE):
        with contained(f"The import {found.public_id}", lambda: _reach(found, Stage.INTERRUPTED)):
            _work_on(found)
    return found is not None


def _work_on(found: Import) -> None:
    file = readable(found.club, found.file, found.is_archive, Hints(**found.hints))
    if found.stage == Stage.UNDOING:
        _remove_matches(found, unwatched)
    elif not found.file.exists():
        # A command was stopped half way, or the database was restored without the upload.
        _reach(found, Stage.INTERRUPTED)
    elif found.stage == Stage.CHECKING:
        _reach(
            found, Stage.CHECKED, preview=asdict(previews.check(found.club, file, _noting(found)))
        )
    else:
        archives.store(found.club, file, found, _noting(found))
        _reach(found, Stage.STORED)
        found.file.unlink(missing_ok=True)


def _remove_matches(found: Import, progress: Progress) -> None:
    total, note, done = found.matches.count(), _noting(found, progress), 0
    while True:
        with transaction.atomic():
            lock_club(found.club)
            batch = list(found.matches.select_for_update().order_by("pk")[:UNDO_BATCH_SIZE])
            if not batch:
                found.club.guests.filter(merged_into=None, aliases=None, seats=None).delete()
                results_changed.send(Match)
                return _reach(found, Stage.UNDONE)
            results_withdrawn.send(Match, matches=batch)
            Match.objects.filter(pk__in=[match.pk for match in batch]).delete()
        note((done := done + len(batch)) / max(total, done))


def _reach(found: Import, stage: str, **more: object) -> None:
    if stage != Stage.CHECKED and found.preview:
        # Names are kept no longer than they are needed, since an account may be closed.
        more["preview"] = found.preview | {key: [] for key in NAMING_KEYS}
    Import.objects.filter(pk=found.pk).update(stage=stage, percent=100, **more)


def _noting(found: Import, also: Progress = unwatched) -> Progress:
    """Keeps the row's progress, and with it the lease, up to date."""
    noted_at = timezone.now()

    def note(share: float) -> None:
        nonlocal noted_at
        also(share)
        if (now := timezone.now()) - noted_at > timedelta(seconds=1):
            noted_at = now
            Import.objects.filter(pk=found.pk).update(
                percent=int(100 * share), leased_until=now + LEASE
            )

    return note


def as_file_name(file_name: str) -> str:
    return "".join(filter(is_printable, file_name))[-200:]
