"""An organiser's actions on an upload. Each hands it over to the worker."""

import io
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import get_organised_club
from games.errors import Code, Refusal
from games.history.formats import sources
from games.history.formats.hints import Hints, check_hints
from games.history.selectors.imports import get_import
from games.history.services.aliases import check_aliases
from games.history.services.importing import upload_parts, upload_space
from games.history.services.importing.imports import (
    TASK,
    Stage,
    begin_storing,
    begin_undoing,
    clean_file_name,
    preview_of,
    set_stage,
)
from games.lib.locks import locked
from games.lib.queue import enqueue_on_commit
from games.models import Import, Player, UploadPart

MAX_UPLOAD_BYTES = 512 * 1024 * 1024
TOO_LARGE = f"An upload can have at most {MAX_UPLOAD_BYTES >> 20} MiB."
MAX_WAITING_UPLOADS = 5
KEPT_UNCONFIRMED = timedelta(days=1)
# An upload's parts are written before its row is, so new ones may not be strays.
KEPT_WITHOUT_A_ROW = timedelta(minutes=30)


def require_allowed_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise Refusal(Code.TOO_LARGE, TOO_LARGE)


def create_upload(organiser: Player, slug: str, file_name: str, content: IO[bytes]) -> Import:
    club = get_organised_club(organiser, slug)
    new = Import(club=club, uploader=organiser, file_name=clean_file_name(file_name))
    new.size = content.seek(0, io.SEEK_END)
    content.seek(0)
    new.is_archive = sources.looks_like_an_archive(content.read(sources.HEAD_BYTES))
    content.seek(0)
    _require_few_waiting(organiser)
    try:
        upload_parts.keep(new, content)
        with locked("uploads"):
            _require_few_waiting(organiser)
            upload_space.make_room_for(new)
            new.save()
    except Exception:
        upload_parts.delete(new.parts)
        raise
    enqueue_on_commit(TASK)
    return new


def _require_few_waiting(organiser: Player) -> None:
    waiting = Import.objects.filter(uploader=organiser, stage__in=upload_space.WAITING)
    if waiting.count() >= MAX_WAITING_UPLOADS:
        raise Refusal(
            Code.TOO_MANY, f"You have {MAX_WAITING_UPLOADS} uploads waiting: store or discard one."
        )


@transaction.atomic
def recheck_upload(
    organiser: Player, slug: str, import_id: str, hints: Hints, version: str = ""
) -> None:
    found = _lock_import(organiser, slug, import_id, Stage.CHECKED)
    found.require_version(version)
    check_hints(hints)
    check_aliases(found.club, hints.aliases)
    found.hints = hints._asdict()
    _enqueue_stage(found, Stage.CHECKING)


@transaction.atomic
def confirm_upload(
    organiser: Player, slug: str, import_id: str, *, skip_bad: bool = False, version: str = ""
) -> None:
    found = _lock_import(organiser, slug, import_id, Stage.CHECKED, Stage.STORING, Stage.STORED)
    if found.stage == Stage.CHECKED:
        found.require_version(version)
        preview = preview_of(found)
        if preview is None or preview.blockers or (preview.fault_count and not skip_bad):
            raise Refusal(
                Code.IMPORT_NOT_READY,
                "The file has faults or open questions, so nothing was stored.",
            )
        upload_space.require_room_to_store(found)
        begin_storing(found, organiser, preview, Hints(**found.hints))
        _enqueue_stage(found, Stage.STORING)


@transaction.atomic
def discard_upload(organiser: Player, slug: str, import_id: str) -> bool:
    """It removes no result. Returns False if the import stays, since it has some to undo."""
    found = _lock_import(organiser, slug, import_id, *Stage)
    upload_parts.delete_on_commit(found)
    if found.stage != Stage.UNDOING and not found.has_stored_anything():
        found.delete()
        return True
    if found.stage == Stage.STORING:
        set_stage(found, Stage.INTERRUPTED)
    return False


@transaction.atomic
def request_undo(organiser: Player, slug: str, import_id: str) -> None:
    ended = (Stage.STORED, Stage.INTERRUPTED, Stage.FAILED)
    found = _lock_import(organiser, slug, import_id, *ended, Stage.UNDOING, Stage.UNDONE)
    if found.stage in ended:
        begin_undoing(found, organiser)
        _enqueue_stage(found, Stage.UNDOING)


def delete_old_uploads() -> None:
    old = Import.objects.filter(
        stage=Stage.CHECKED, created_at__lt=timezone.now() - KEPT_UNCONFIRMED
    )
    old.delete()
    wanted = Import.objects.filter(stage__in=[*Import.AT_WORK, Stage.CHECKED])
    strays = UploadPart.objects.exclude(upload__in=wanted.values("public_id"))
    settled = timezone.now() - KEPT_WITHOUT_A_ROW
    upload_parts.delete(strays.filter(at__lt=settled))
    # A process that was killed leaves its copy behind.
    for file in Path(settings.FILE_UPLOAD_TEMP_DIR).glob("*"):
        with suppress(FileNotFoundError):
            if file.stat().st_mtime < (timezone.now() - KEPT_UNCONFIRMED).timestamp():
                file.unlink()


def _lock_import(organiser: Player, slug: str, import_id: str, *stages: str) -> Import:
    found = get_import(get_organised_club(organiser, slug, lock=True), import_id)
    if found.stage not in stages:
        raise Refusal(Code.IMPORT_NOT_READY, f"Not now: it is {found.get_stage_display().lower()}.")
    return found


def _enqueue_stage(found: Import, stage: str) -> None:
    found.stage, found.percent, found.tries, found.leased_until = stage, 0, 0, timezone.now()
    found.save()
    enqueue_on_commit(TASK)
