"""A Celery broker that needs no server: a folder, with a file for each message."""

import contextlib
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads

TRANSPORT = f"{__name__}:Transport"


class Channel(filesystem.Channel):
    """kombu's own channel, but with messages that appear whole and stay in the data folder."""

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # One half-written message would stop the worker, so write first and rename after.
        draft = Path(self.data_folder_out, f"{time.time_ns()}-{uuid.uuid4().hex}")
        draft.write_text(dumps(payload))
        draft.rename(f"{draft}.{queue}.msg")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            with contextlib.suppress(FileNotFoundError):
                text = message.read_text()
                # Only the worker that removes the file may use it.
                message.unlink()
                return loads(text)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel


def transport_options(folder: Path) -> dict[str, Any]:
    folder.mkdir(exist_ok=True)
    folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), str(folder))
    return {**folders, "polling_interval": 0.1}


def clear(folder: Path) -> None:
    """Drop what an earlier run left behind. The sweeps find any work that is still to do."""
    for file in folder.glob("*"):
        file.unlink(missing_ok=True)
