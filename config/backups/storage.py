"""The place where the server keeps its own backups, which is any of Django's storages."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, storages

from config.backups.dump import DRAFT_SUFFIX, write_file, write_stream
from config.backups.layout import Manifest, own_manifest


def save(name: str) -> None:
    """It appears whole or not at all. An object store sees to that, but a folder does not."""
    storage = storages["backups"]
    if isinstance(storage, FileSystemStorage):
        file = Path(storage.path(name))
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for draft in file.parent.glob(f".*.zip.*{DRAFT_SUFFIX}"):
            draft.unlink()
        write_file(file)
    else:
        with TemporaryFile(dir=settings.DATA_DIR) as copy:
            write_stream(copy)
            copy.seek(0)
            storage.save(name, File(copy))


def names() -> list[str]:
    with suppress(FileNotFoundError):
        return storages["backups"].listdir("")[1]
    return []


def manifest_of(name: str) -> Manifest | None:
    with storages["backups"].open(name) as file:
        return own_manifest(file)


def delete(unwanted: list[str]) -> None:
    for name in unwanted:
        storages["backups"].delete(name)
