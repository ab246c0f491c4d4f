"""Takes an import through its stages, in the worker for an upload, or in a command."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Code, Refusal
from games.history.formats import sources
from games.history.formats.hints import Hints
from games.history.formats.report import ImportReport
from games.history.formats.results.plays import Play
from games.history.formats.sources import Calendar, LocatedMatch, ProgressCallback, ignore_progress
from games.history.selectors.imports import known_to
from games.history.services import aliases
from games.history.services.importing import previews, storing, undoing, upload_parts
from games.history.services.importing.plans import Plan
from games.history.services.importing.previews import Preview
from games.history.services.importing.storing import Discarded
from games.lib.leases import JOB_LEASE, keeping_lease, run_next_job
from games.lib.signals import results_changed
from games.models import Club, Import, LogAction, Match, Player
from games.models.fields import max_length_of
from games.names import is_printable
from games.notifications.services.alerts import alert_players

Stage = Import.Stage

TASK = "games.import"
NAMING_KEYS = (
    *("members", "guests", "new_guests", "near_matches"),
    *("sample", "columns", "warnings", "notes", "similar"),
)
FILE_IS_GONE = (
    "Its file is gone: its command was stopped, or the server was restored from a backup."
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
        # A file is stored straight after it is checked, and so need not be made out again.
        if not plays:
            plays.extend(read_plays(club, file, hints, report))
        for done, match in enumerate(sources.plays_as_matches(plays, calendar_of(club)), start=1):
            progress(done / len(plays))
            yield match

    return sources.archive_reader(file, is_upload=is_upload) if is_archive else read_results


def calendar_of(club: Club) -> Calendar:
    return Calendar(timezone.now(), club.today(), club.midnight_before)


def read_plays(club: Club, file: Path, hints: Hints, report: ImportReport) -> list[Play]:
    return sources.plays_in(file, hints, club.today(), report, known_to(club, hints.aliases))


def store_import(
    new: Import, file: sources.MatchReader, preview: Preview, plan: Plan, progress: ProgressCallback
) -> None:
    """Stores at once a file that a command has checked already. ``new`` is not saved yet."""
    new.file_name, new.preview = clean_file_name(new.file_name), asdict(preview)
    new.stage, new.leased_until, new.tries = Stage.STORING, timezone.now() + JOB_LEASE, 1
    with transaction.atomic():
        new.save()
        begin_storing(new, None, preview, plan.hints)
    with keeping_lease(new):
        storing.store_plan(plan, file, new, _progress_recorder(new, progress))
    _finish_storing(new)


def begin_storing(found: Import, actor: Player | None, preview: Preview, hints: Hints) -> None:
    """Nothing that an organiser says of a file takes effect before this."""
    for alias, player in hints.aliases.items():
        aliases.add_alias(actor, found.club, alias, player)
    counts = {"new": preview.new, "completed": preview.completed, "replaced": preview.replaced}
    told = ", ".join(f"{n:,} {what}" for what, n in counts.items() if n or what == "new")
    found.club.log.create(actor=actor, action=LogAction.IMPORTED, note=f"{found} ({told})")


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
        return found.club, _undo(found, progress)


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
        alert_players([found.uploader], news, found.get_absolute_url(), found.club)
    upload_parts.delete_on_commit(found)


def _process_import(found: Import) -> None:
    with suppress(Discarded):
        _do_stage(found)


def _do_stage(found: Import) -> None:
    if found.stage == Stage.UNDOING:
        _undo(found, ignore_progress)
        return
    with upload_parts.local_copy(found) as copy:
        if copy:
            _check_and_store(found, copy)
        else:
            set_stage(found, Stage.INTERRUPTED, failure=FILE_IS_GONE)


def _check_and_store(found: Import, copy: Path) -> None:
    """It is checked again before it is stored, since the club may have changed meanwhile."""
    hints, note = Hints(**found.hints), _progress_recorder(found)
    file = match_reader(found.club, copy, found.is_archive, hints, is_upload=True)
    is_storing = found.stage == Stage.STORING
    checking = (lambda share: note(share / 10)) if is_storing else note
    preview, plan = previews.preview_import(found.club, file, hints, checking)
    if is_storing and not preview.blockers:
        storing.store_plan(plan, file, found, lambda share: note((1 + 9 * share) / 10))
        _finish_storing(found)
        upload_parts.delete(found.parts)
    elif found.has_stored_anything():
        set_stage(found, Stage.INTERRUPTED)
    else:
        set_stage(found, Stage.CHECKED, preview=asdict(preview))


def _undo(found: Import, progress: ProgressCallback) -> int:
    removed = undoing.undo(found, _progress_recorder(found, progress))
    set_stage(found, Stage.UNDONE)
    return removed


def set_stage(found: Import, stage: str, **more: object) -> None:
    """Does nothing if it has left the stage that ``found`` has, as when it is discarded."""
    if stage != Stage.CHECKED and found.preview:
        # Names are kept no longer than they are needed, since an account may be closed.
        kept = {key: value for key, value in found.preview.items() if key not in NAMING_KEYS}
        kept["faults"] = [fault.partition(": ")[0] for fault in kept["faults"]]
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
    """Once a file is stored, its preview lacks the keys that held names."""
    return None if found.preview is None else Preview(**found.preview)


def clean_file_name(file_name: str) -> str:
    return "".join(filter(is_printable, file_name))[-max_length_of(Import, "file_name") :]
