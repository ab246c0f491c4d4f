"""The `cardclub` command."""

import gc
import io
import logging
import os
import re
import signal
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError

OBJECTS_BETWEEN_COLLECTIONS = 50_000
_NO_TABLE = re.compile("no such table|relation .* does not exist")


def main() -> None:
    argv = ["cardclub", *sys.argv[1:]]
    logging.captureWarnings(True)
    # NumPy would start a thread for each core, in every process, for sums too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Replays make millions of small tuples, and no cycles for the collector to find among them.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An archive is UTF-8, whatever the terminal's locale.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if argv[1:] in (["--version"], ["version"]):
            print(version("cardclub"))
        elif argv[1:2] in (["replay"], ["arena"], ["bot"]):
            # These need no settings, so they work where no data folder can be made.
            load_command_class("games", argv[1]).run_from_argv(argv)
        else:
            os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
            # Django would keep a settings error to itself, and say "Unknown command".
            import config.settings  # noqa: F401

            execute_from_command_line(argv)
    except ImproperlyConfigured as error:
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
