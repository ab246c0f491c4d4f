"""Takes an import through its stages, in the worker for an upload, or in a command."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.clubs.selectors import lock_club, people_of
from games.clubs.services.guests import unused_guests
from games.errors import Code, Refusal
from games.history.formats import sources
from games.history.formats.report import ImportReport
from games.history.formats.results.hints import Hints
from games.history.formats.results.plays import Play
from games.history.formats.sources import LocatedMatch, ProgressCallback, ignore_progress
from games.history.services import archives, identity, previews
from games.history.services.archives import Discarded
from games.history.services.pacing import resting_afterwards
from games.history.services.previews import Preview
from games.lib.leases import JOB_LEASE, keeping_lease, note_headway, run_next_job
from games.lib.signals import results_changed, results_withdrawn
from games.models import Club, Import, ImportedMatch, LogAction, Match, Player
from games.names import is_printable
from games.notifications.services.alerts import alert_players

Stage = Import.Stage

TASK = "games.import"
UNDO_BATCH_SIZE = 50
NAMING_KEYS = (
    *("members", "guests", "new_guests", "near_matches"),
    *("sample", "columns", "warnings", "notes"),
)
FAILURES: dict[str, str] = {
    Stage.CHECKING: "The server could not get through this file, and stored nothing. "
    "Save it again as CSV, or split it into smaller files.",
    Stage.STORING: "The server could not store all of this file. Import it again to add the rest.",
    Stage.UNDOING: "The server could not remove all that this import added. Undo it again.",
}


def match_reader(
    club: Club, file: Path, is_archive: bool, hints: Hints, *, is_upload: bool = False
) -> sources.MatchReader:
    plays: list[Play] = []

    def read_results(report: ImportReport, progress: ProgressCallback) -> Iterator[LocatedMatch]:
        # A command stores straight after its preview, and so need not work these out again.
        if not plays:
            plays.extend(identity.identify(club, read_plays(club, file, hints, report), report))
        for done, match in enumerate(sources.plays_as_matches(plays, club.now()), start=1):
            progress(done / len(plays))
            yield match

    return sources.archive_reader(file, is_upload=is_upload) if is_archive else read_results


def read_plays(club: Club, file: Path, hints: Hints, report: ImportReport) -> list[Play]:
    known = {person.name_key for person in people_of(club)}
    return sources.plays_in(file, hints, club.now().date(), report, known)


def store_import(
    club: Club,
    file_name: str,
    file_digest: str,
    file: sources.MatchReader,
    is_archive: bool,
    preview: Preview,
    progress: ProgressCallback,
) -> Import:
    """Stores at once a file that a command has checked already."""
    new = club.imports.create(
        file_name=clean_file_name(file_name),
        file_digest=file_digest,
        is_archive=is_archive,
        stage=Stage.STORING,
        preview=asdict(preview),
        leased_until=timezone.now() + JOB_LEASE,
        tries=1,
    )
    club.log.create(action=LogAction.IMPORTED, note=log_note(new.file_name, preview))
    with keeping_lease(new):
        archives.store_matches(club, file, new, _progress_recorder(new, progress))
    _finish_storing(new)
    return new


def _finish_storing(found: Import) -> None:
    set_stage(found, Stage.STORED)
    # The club's ratings have been waiting for this.
    results_changed.send(Match)


def undo_import(import_id: str, progress: ProgressCallback) -> tuple[Club, int]:
    """Undoes an import at once, and returns its club and how many matches that lost."""
    with transaction.atomic():
        found = Import.objects.select_for_update().filter(public_id=import_id).first()
        if found is None:
            raise Refusal(Code.NOT_FOUND, f"No import has the id {import_id}.")
        if found.is_at_work and found.leased_until > timezone.now():
            raise Refusal(
                Code.IMPORT_NOT_READY, "It is still at work: try again when it has ended."
            )
        begin_undoing(found, None)
        found.leased_until, found.tries = timezone.now() + JOB_LEASE, 1
        found.save()
    with keeping_lease(found):
        return found.club, _remove_matches(found, progress)


def begin_undoing(found: Import, actor: Player | None) -> None:
    """Marks an unsaved import as being undone, and logs that unless it has been logged."""
    if found.stage in (Stage.CHECKING, Stage.CHECKED):
        raise Refusal(Code.IMPORT_NOT_READY, "It has not been stored, so there is nothing to undo.")
    if found.stage not in (Stage.UNDOING, Stage.UNDONE):
        found.club.log.create(actor=actor, action=LogAction.IMPORT_UNDONE, note=found.file_name)
    found.stage, found.failure = Stage.UNDOING, ""


def process_next_import() -> bool:
    """Returns False if none was due. A stage can be done again, so a worker may die in it."""
    due = Import.objects.filter(stage__in=Import.AT_WORK).select_related("club").order_by("pk")
    return run_next_job(due, _process_import, _mark_failed)


@transaction.atomic
def _mark_failed(found: Import) -> None:
    set_stage(found, Stage.FAILED, failure=FAILURES[found.stage])
    if found.uploader:
        news = f"Your import of {found.file_name} failed."
        alert_players([found.uploader], news, found.get_absolute_url())
    found.file.unlink(missing_ok=True)


def _process_import(found: Import) -> None:
    with suppress(Discarded):
        _do_stage(found)


def _do_stage(found: Import) -> None:
    file = match_reader(
        found.club, found.file, found.is_archive, Hints(**found.hints), is_upload=True
    )
    if found.stage == Stage.UNDOING:
        _remove_matches(found, ignore_progress)
    elif not found.file.exists():
        # A command was stopped half way, or the database was restored without the upload.
        set_stage(found, Stage.INTERRUPTED)
    elif found.stage == Stage.CHECKING:
        set_stage(
            found,
            Stage.CHECKED,
            preview=asdict(previews.preview_import(found.club, file, _progress_recorder(found))),
        )
    else:
        archives.store_matches(found.club, file, found, _progress_recorder(found))
        _finish_storing(found)
        found.file.unlink(missing_ok=True)


def _remove_matches(found: Import, progress: ProgressCallback) -> int:
    """Returns how many it removed. One that another import also held passes to that one."""
    total, note = found.matches.count(), _progress_recorder(found, progress)
    done = removed = 0
    standing = ImportedMatch.objects.exclude(held_by__stage__in=[Stage.UNDOING, Stage.UNDONE])
    while True:
        with resting_afterwards(), transaction.atomic():
            lock_club(found.club)
            batch = list(found.matches.select_for_update().order_by("pk")[:UNDO_BATCH_SIZE])
            if not batch:
                break
            held = standing.filter(match__in=batch).order_by("-held_by")
            heirs = dict(held.values_list("match", "held_by"))
            for heir in set(heirs.values()):
                kept = [match for match in heirs if heirs[match] == heir]
                Match.objects.filter(pk__in=kept).update(imported_by=heir)
                if Import.objects.filter(pk=heir, is_archive=True).exists():
                    found.seasons.update(imported_by=heir)
            gone = [match for match in batch if match.pk not in heirs]
            results_withdrawn.send(Match, matches=gone)
            Match.objects.filter(pk__in=[match.pk for match in gone]).delete()
            note_headway(found)
        done, removed = done + len(batch), removed + len(gone)
        note(done / max(total, done))
    _finish_undoing(found)
    return removed


def _finish_undoing(found: Import) -> None:
    for leftovers in (found.held.all(), found.seasons.all(), unused_guests(found.club)):
        _delete_in_batches(found.club, leftovers)
    results_changed.send(Match)
    set_stage(found, Stage.UNDONE)


def _delete_in_batches(club: Club, rows: QuerySet[Any]) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), UNDO_BATCH_SIZE):
        with resting_afterwards(), transaction.atomic():
            lock_club(club)
            rows.filter(pk__in=ids[start : start + UNDO_BATCH_SIZE]).delete()


def set_stage(found: Import, stage: str, **more: object) -> None:
    """Does nothing if it has left the stage that ``found`` has, as when it is discarded."""
    if stage != Stage.CHECKED and found.preview:
        # Names are kept no longer than they are needed, since an account may be closed.
        kept = {key: value for key, value in found.preview.items() if key not in NAMING_KEYS}
        kept["faults"] = [fault.partition(": ")[0] for fault in kept.get("faults", ())]
        more |= {"preview": kept, "hints": {}}
    _unchanged(found).update(stage=stage, percent=100, tries=0, **more)


def _unchanged(found: Import) -> QuerySet[Import]:
    return Import.objects.filter(pk=found.pk, stage=found.stage)


def _progress_recorder(found: Import, also: ProgressCallback = ignore_progress) -> ProgressCallback:
    """Keeps the row's progress up to date, and raises ``Discarded`` once nobody wants the work."""
    noted_at = timezone.now()

    def note(share: float) -> None:
        nonlocal noted_at
        also(share)
        if (now := timezone.now()) - noted_at > timedelta(seconds=1):
            noted_at = now
            if not _unchanged(found).update(percent=int(100 * share)):
                raise Discarded

    return note


def preview_of(found: Import) -> Preview | None:
    """One that an older release stored lacks some keys, and a stored import's lacks its names."""
    return None if found.preview is None else Preview(**found.preview)


def log_note(file_name: str, preview: Preview) -> str:
    return f"{file_name} ({preview.new:,} new)"


def clean_file_name(file_name: str) -> str:
    return "".join(filter(is_printable, file_name))[-200:]
