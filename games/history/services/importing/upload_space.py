"""The disk that uploads may take. Anyone can found a club, so it is shared out, and not seized."""

import shutil
from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from games.clubs.selectors import lock_club
from games.errors import Code, Refusal
from games.history.services.importing import upload_parts
from games.models import Import
from games.notifications.services.alerts import alert_players

MIB = 1024 * 1024
MAX_HELD_BYTES = 2048 * MIB
# For play, and for backups.
KEPT_FREE_BYTES = 256 * MIB
# Until then, an upload gives way only to someone who would hold less.
SAFE_FOR = timedelta(hours=1)
# Generous guesses at what storing takes in the database.
STORED_FOR_A_BYTE, STORED_FOR_A_MATCH = 10, 4096

WAITING = (Import.Stage.CHECKING, Import.Stage.CHECKED)


def spare_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free - KEPT_FREE_BYTES


def _room_in_the_database() -> int:
    """An SQLite file does not shrink when an upload leaves it, and uses that room again."""
    if connection.vendor != "sqlite":
        return spare_bytes()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        return spare_bytes() + int(cursor.fetchone()[0])


def no_room() -> Refusal:
    detail = "The server has no room for this file just now: try again later, or send less of it."
    return Refusal(Code.UNAVAILABLE, detail, retry_after=600)


def make_room_for(new: Import) -> None:
    """Discards waiting uploads, of those who hold most first. If that won't do, it discards none.

    Call it under the uploads’ lock, once the new one’s parts are there.
    """
    others = Import.objects.filter(stage__in=[*WAITING, Import.Stage.STORING]).order_by("pk")
    sizes = [(each, each.size or 0) for each in [new, *others]]
    held: Counter[int | None] = Counter()
    for each, size in sizes:
        held[each.uploader_id] += size
    excess = held.total() - min(MAX_HELD_BYTES, (held.total() + _room_in_the_database()) // 2)
    own, stale, discarded = held[new.uploader_id], timezone.now() - SAFE_FOR, []
    while excess > 0:
        yielding = [
            (each, size)
            for each, size in sizes[1:]
            if each.stage in WAITING and (held[each.uploader_id] > own or each.created_at < stale)
        ]
        if not yielding:
            raise no_room()
        each, size = max(yielding, key=lambda pair: (held[pair[0].uploader_id], pair[1]))
        sizes.remove((each, size))
        held[each.uploader_id] -= size
        excess -= size
        discarded.append(each)
    for each in discarded:
        _discard(each)


def require_room_to_store(found: Import) -> None:
    """Beside all those that are to be stored before it."""
    queued = [found, *Import.objects.filter(stage=Import.Stage.STORING)]
    needed = sum(
        STORED_FOR_A_BYTE * (each.size or 0)
        + STORED_FOR_A_MATCH * (each.preview or {}).get("new", 0)
        for each in queued
    )
    if needed > _room_in_the_database():
        raise no_room()


@transaction.atomic
def _discard(upload: Import) -> None:
    lock_club(upload.club)
    # Unless its organiser has pressed Store meanwhile.
    if Import.objects.filter(pk=upload.pk, stage__in=WAITING).delete()[0]:
        upload_parts.delete_on_commit(upload)
        news = (
            f"{upload.file_name} was discarded, as the server ran short of room. Upload it again."
        )
        page = reverse("imports", args=[upload.club.slug])
        alert_players(filter(None, [upload.uploader]), news, page, upload.club)
