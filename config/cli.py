"""The `cardclub` command."""

import gc
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from textwrap import fill

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import DatabaseError

from config.processes.memory import keep_little_memory

OBJECTS_BETWEEN_COLLECTIONS = 50_000
OWN_APPS = ("config", "games", "analytics")
_NO_TABLE = re.compile("no such table|relation .* does not exist")


def main() -> None:
    argv = ["cardclub", *sys.argv[1:]]
    logging.captureWarnings(True)
    # NumPy would start a thread for each core, in every process, for sums too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Replays make millions of small tuples, and no cycles for the collector to find among them.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    keep_little_memory()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An archive is UTF-8, whatever the terminal's locale.
        sys.stdout.reconfigure(encoding="utf-8")
    with errors_as_sentences():
        _run(argv)


@contextmanager
def errors_as_sentences() -> Iterator[None]:
    """Ends the process with a sentence, for a failure that is not Cardclub's own."""
    try:
        yield
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        advice = ": has `serve` or `prepare` run yet?" if _NO_TABLE.search(cause) else "."
        sys.exit(f"The database cannot be used ({cause}){advice}")
    except UnicodeEncodeError:
        sys.exit("A name that was given is not UTF-8 text.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on the last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'} cannot be used ({error.strerror or error}).")


def _run(argv: list[str]) -> None:
    if argv[1:] in (["--version"], ["version"]):
        print(version("cardclub"))
    elif argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    elif argv[1:2] in (["replay"], ["arena"], ["bot"], ["play"]):
        # These need no settings, so they work where no data folder can be made.
        load_command_class("games", argv[1]).run_from_argv(argv)
    else:
        _load_settings()
        execute_from_command_line(argv)


def _load_settings() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Django would keep a settings error to itself, and say "Unknown command".
    import config.settings  # noqa: F401


def _overview() -> str:
    """Django's own commands still work, but an operator should not be offered `flush`."""
    _load_settings()
    django.setup()
    lines = ["Usage: cardclub COMMAND [...]. `cardclub help COMMAND` says more of one.", ""]
    for name, app in sorted(get_commands().items()):
        if app in OWN_APPS or name == "createsuperuser":
            does = load_command_class(app, name).help if app in OWN_APPS else "Add an operator."
            lines.append(fill(does, 80, initial_indent=f"  {name:17}", subsequent_indent=" " * 19))
    return "\n".join(lines)
