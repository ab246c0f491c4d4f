"""A bot that someone wrote: a Python file with `choose(match)`."""

import json
import reprlib
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from games.rules.protocol import Move

POSITION_KEYS = ("id", "game", "options", "seat", "state", "legal_moves")


class BotError(Exception):
    """What went wrong, in words for the bot's writer."""


class BotFile:
    """Each one runs the file afresh, so that two seats never share its variables."""

    def __init__(self, path: str) -> None:
        self.path = path
        if not Path(path).is_file():
            raise BotError(f"There is no file {path}.")
        module = sys.modules["cardclub_bot"] = ModuleType("cardclub_bot")
        module.__file__ = path
        with _importing_from(Path(path).resolve().parent), self._running("could not be loaded"):
            loader = SourceFileLoader(module.__name__, path)
            exec(loader.source_to_code(loader.get_data(path), path), vars(module))
        if not callable(choose := getattr(module, "choose", None)):
            raise BotError(f"{path} must define a function choose(match).")
        self._choose = choose

    def choose(self, match: Mapping[str, Any]) -> Move:
        """Returns one of the legal moves, as the match has it."""
        # A copy, so that nothing the bot does to it can change what is legal.
        with self._running("raised an error", match):
            chosen = self._choose(json.loads(json.dumps(match)))
        for move in match["legal_moves"]:
            # What is no mapping, or holds a NumPy array, cannot even be compared.
            with suppress(TypeError, ValueError):
                if {"turn": move["turn"], **chosen} == move:
                    return dict(move)
        what = f"returned {reprlib.repr(chosen)}, which is not one of the legal moves"
        raise BotError(self._complaint(what, match))

    @contextmanager
    def _running(self, failure: str, match: Mapping[str, Any] | None = None) -> Iterator[None]:
        try:
            # Standard output is for results.
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            trace = traceback.TracebackException.from_exception(error)
            names = [frame.filename for frame in trace.stack]
            del trace.stack[: names.index(self.path) if self.path in names else len(names)]
            told = f"{self._complaint(failure, match)}\n{''.join(trace.format()).rstrip()}"
            raise BotError(told) from None

    def _complaint(self, what: str, match: Mapping[str, Any] | None) -> str:
        if match is None:
            return f"{self.path} {what}."
        position = json.dumps({key: match[key] for key in POSITION_KEYS})
        return f"{self.path} {what}, in this position:\n{position}"


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """As for a script. Those files are then forgotten, since another bot's may share names."""
    beside = {module.name for module in iter_modules([str(folder)])} - sys.modules.keys()
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        # It stays, last, for an import inside a function.
        sys.path[:] = [*(each for each in sys.path if each != str(folder)), str(folder)]
        for name in [name for name in sys.modules if name.partition(".")[0] in beside]:
            del sys.modules[name]
