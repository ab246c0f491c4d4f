"""An import's stages. The worker takes an upload through them, and a command takes its own."""

import logging
import shutil
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from games.errors import Code, Refusal
from games.files import sources
from games.files.results.plays import Hints
from games.models import Action, Club, Import, Match, Player
from games.names import is_printable
from games.selectors.clubs import get_own_club, lock_club
from games.selectors.imports import get_import
from games.services import archives
from games.services.archives import Preview, Progress, unwatched
from games.services.background import prompt
from games.services.signals import results_changed, results_withdrawn

logger = logging.getLogger(__name__)
Stage = Import.Stage

TASK = "games.import"
MAX_UPLOAD_BYTES = 512 * 1024 * 1024
MAX_WAITING_UPLOADS = 5
LEASE = timedelta(minutes=2)
KEPT_UNCONFIRMED = timedelta(days=1)
UNDO_BATCH_SIZE = 50
NAMING_KEYS = ("members", "guests", "new_guests", "sample")


def readable(club: Club, file: Path, is_archive: bool, hints: Hints) -> sources.Readable:
    return (
        sources.archive_file(file) if is_archive else sources.results_file(file, hints, club.now())
    )


def upload(organiser: Player, slug: str, file_name: str, content: IO[bytes]) -> Import:
    club = get_own_club(organiser, slug)
    waiting = Import.objects.filter(uploader=organiser, stage__in=[Stage.CHECKING, Stage.CHECKED])
    if waiting.count() >= MAX_WAITING_UPLOADS:
        raise Refusal(
            Code.TOO_MANY, f"You have {MAX_WAITING_UPLOADS} uploads waiting: store or discard one."
        )
    new = Import(club=club, uploader=organiser, file_name=_as_line(file_name))
    new.file.parent.mkdir(exist_ok=True)
    with new.file.open("wb") as kept:
        shutil.copyfileobj(content, kept)
    new.is_archive = sources.is_archive(new.file)
    new.save()
    prompt(TASK)
    return new


@transaction.atomic
def check_again(organiser: Player, slug: str, import_id: str, hints: Hints) -> None:
    found = _lock(organiser, slug, import_id, Stage.CHECKED)
    found.hints = hints._asdict()
    _hand_over(found, Stage.CHECKING)


@transaction.atomic
def confirm(organiser: Player, slug: str, import_id: str, *, skip_bad: bool = False) -> None:
    found = _lock(organiser, slug, import_id, Stage.CHECKED, Stage.STORING, Stage.STORED)
    if found.stage == Stage.CHECKED:
        if found.preview["fault_count"] and not (skip_bad and found.is_archive):
            raise Refusal(Code.IMPORT_NOT_READY, "The file has faults, so nothing was stored.")
        found.club.log.create(actor=organiser, action=Action.IMPORTED, note=found.file_name)
        _hand_over(found, Stage.STORING)


@transaction.atomic
def discard(organiser: Player, slug: str, import_id: str) -> None:
    found = _lock(organiser, slug, import_id, Stage.CHECKED)
    found.file.unlink(missing_ok=True)
    found.delete()


@transaction.atomic
def undo(organiser: Player, slug: str, import_id: str) -> None:
    stages = (Stage.STORED, Stage.INTERRUPTED, Stage.UNDOING, Stage.UNDONE)
    found = _lock(organiser, slug, import_id, *stages)
    if found.stage in (Stage.STORED, Stage.INTERRUPTED):
        found.club.log.create(actor=organiser, action=Action.IMPORT_UNDONE, note=found.file_name)
        _hand_over(found, Stage.UNDOING)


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
        file_name=_as_line(file_name),
        is_archive=is_archive,
        stage=Stage.STORING,
        preview=asdict(preview),
        leased_until=timezone.now() + LEASE,
    )
    club.log.create(action=Action.IMPORTED, note=new.file_name)
    archives.store(club, file, new, _noting(new, progress))
    _reach(new, Stage.STORED)
    return new


def undo_now(found: Import, progress: Progress) -> int:
    count = found.matches.count()
    found.club.log.create(action=Action.IMPORT_UNDONE, note=found.file_name)
    Import.objects.filter(pk=found.pk).update(
        stage=Stage.UNDOING, leased_until=timezone.now() + LEASE
    )
    _remove_matches(found, progress)
    return count


def work_on_the_next() -> bool:
    """False if none was due. Each stage can be done again, so a worker may die in the middle."""
    now = timezone.now()
    due = Import.objects.filter(stage__in=Import.AT_WORK, leased_until__lte=now)
    found = due.order_by("pk").select_related("club").first()
    if found and due.filter(pk=found.pk, stage=found.stage).update(leased_until=now + LEASE):
        try:
            _work_on(found)
        except DatabaseError:
            raise
        except Exception:
            # Trying again would fail again, for ever.
            logger.exception("The import %s failed.", found.public_id)
            _reach(found, Stage.INTERRUPTED)
    return found is not None


def forget_old_uploads() -> None:
    old = Import.objects.filter(
        stage=Stage.CHECKED, created_at__lt=timezone.now() - KEPT_UNCONFIRMED
    )
    old.delete()
    wanted = Import.objects.filter(stage__in=[*Import.AT_WORK, Stage.CHECKED])
    keep, settled = set(wanted.values_list("public_id", flat=True)), timezone.now() - LEASE
    for file in Path(settings.UPLOADS_DIR).glob("*"):
        if file.name not in keep and file.stat().st_mtime < settled.timestamp():
            file.unlink(missing_ok=True)


def _work_on(found: Import) -> None:
    file = readable(found.club, found.file, found.is_archive, Hints(**found.hints))
    if found.stage == Stage.UNDOING:
        _remove_matches(found, unwatched)
    elif not found.file.exists():
        # A command was stopped half way, or the database was restored without the upload.
        _reach(found, Stage.INTERRUPTED)
    elif found.stage == Stage.CHECKING:
        _reach(
            found, Stage.CHECKED, preview=asdict(archives.check(found.club, file, _noting(found)))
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


def _lock(organiser: Player, slug: str, import_id: str, *stages: str) -> Import:
    found = get_import(get_own_club(organiser, slug, lock=True), import_id)
    if found.stage not in stages:
        raise Refusal(Code.IMPORT_NOT_READY, f"Not now: it is {found.get_stage_display().lower()}.")
    return found


def _hand_over(found: Import, stage: str) -> None:
    found.stage, found.percent, found.leased_until = stage, 0, timezone.now()
    found.save()
    prompt(TASK)


def _reach(found: Import, stage: str, **more: object) -> None:
    if stage != Stage.CHECKED and found.preview:
        # Names are kept no longer than they are needed, since an account may be closed.
        more["preview"] = found.preview | {key: [] for key in NAMING_KEYS}
    Import.objects.filter(pk=found.pk).update(stage=stage, percent=100, **more)


def _noting(found: Import, also: Progress = unwatched) -> Callable[[float], None]:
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


def _as_line(file_name: str) -> str:
    return "".join(filter(is_printable, file_name))[-200:]
