"""Keeps an upload's bytes in the database. Each part is a short write, which holds up no move."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.lib.pacing import Pacer
from games.models import Import, UploadPart

PART_BYTES = 1024 * 1024


def keep(upload: Import, content: IO[bytes]) -> None:
    pacer = Pacer()
    while part := content.read(PART_BYTES):
        with pacer.turn():
            UploadPart.objects.create(upload=upload.public_id, content=part)


@contextmanager
def local_copy(upload: Import) -> Iterator[Path | None]:
    """None if it is not all there."""
    with NamedTemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as copy:
        for pk in upload.parts.order_by("pk").values_list("pk", flat=True):
            copy.writelines(upload.parts.filter(pk=pk).values_list("content", flat=True))
        copy.flush()
        yield Path(copy.name) if copy.tell() == upload.size else None


def delete(parts: QuerySet[UploadPart]) -> None:
    pacer = Pacer()
    for pk in list(parts.values_list("pk", flat=True)):
        with pacer.turn():
            parts.filter(pk=pk).delete()


def delete_on_commit(upload: Import) -> None:
    """If that fails, the hourly tidying finds them."""
    parts = upload.parts
    transaction.on_commit(lambda: delete(parts), robust=True)
