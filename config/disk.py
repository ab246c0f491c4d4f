"""Whether the data folder's disk has room."""

import errno
import shutil

from django.conf import settings

from config.db.connections import RETRY_SECONDS
from games.errors import Code, Refusal

# Left free for moves, which matter more than any upload.
SPARE_BYTES = 8 * 1024 * 1024
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def is_full(after_writing: int = 0) -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < after_writing + SPARE_BYTES


def refusal() -> Refusal:
    detail = "The server's disk is too full for that, so nothing was done. Tell its operator."
    return Refusal(Code.UNAVAILABLE, detail, RETRY_SECONDS)
