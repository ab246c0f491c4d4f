"""The collector into which the reader of each shape of file puts its plays and faults."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from games.errors import Malformed, Refusal
from games.history.formats import limits
from games.history.formats.hints import Hints
from games.history.formats.report import MAX_LISTED, ImportReport, Remedy, Unsure, printable
from games.history.formats.results.numbers import Numbers
from games.history.formats.results.plays import Play, game_like, game_named, letters
from games.history.formats.results.ranking import Placing, is_by_scores, require_consistent
from games.names import name_key, spelling_key
from games.rules.protocol import Game
from games.rules.registry import all_games
from games.rules.words import either, listed

# Time zones lie up to 26 hours apart, so a club that moves west can hold a result of tomorrow.
ZONE_SPREAD = timedelta(days=2)


class Known(NamedTuple):
    """Whom the club knows."""

    names: Container[str] = ()
    """By their keys. These are never taken for lists or scores."""
    by_app_id: Mapping[str, str] = {}


@dataclass
class PlayCollector:
    hints: Hints
    today: date
    report: ImportReport
    known: Known
    plays: list[Play] = field(default_factory=list)
    budget: limits.Budget = field(default_factory=limits.Budget)

    def __post_init__(self) -> None:
        self.numbers = Numbers(self.hints.numbers)

    @contextmanager
    def asking(self, where: str) -> Iterator[None]:
        """Notes a question, unless an earlier row has asked the same."""
        try:
            yield
        except Unsure as question:
            if question.remedy not in self.report.remedies:
                self.ask(question, where)

    @contextmanager
    def at(self, where: str, *, is_whole: bool = False) -> Iterator[None]:
        """Notes a refusal as a fault of this row, or of the whole, and carries on."""
        try:
            with self.asking(where):
                yield
        except limits.TooLarge:
            raise
        except Refusal as refusal:
            (self.report.block if is_whole else self.report.fault)(_located(refusal, where))

    def ask(self, question: Unsure, where: str = "") -> None:
        self.report.block(_located(question, where))
        self.report.offer(question.remedy)

    def add(self, game: Game[Any], day: date, placings: list[Placing], **more: Any) -> None:
        limits.PLAYS.require(len(self.plays) + 1)
        is_download = bool(more.get("record_id"))
        placings = placings if is_download else self.numbers.read(game, placings)
        play = Play.of(game, day, placings, self.today + is_download * ZONE_SPREAD)
        require_consistent(game, placings)
        self.plays.append(play := replace(play, **more))
        if game.low_score_wins and is_by_scores(placings):
            self.report.note(
                f"In {game.title} a score is the {game.score_name}, so the lowest wins."
            )
        # A download's ranks are the server's own, which puts those who resigned last.
        if play.doubt and not is_download:
            self.report.warn(f"{play.where}: {play.doubt}")

    def game_meant(self, name: str) -> Game[Any] | None:
        """An owner who names the game for the whole file has answered for "Gops" too."""
        usual = game_named(self.hints.game)
        if told := self._spellings.get(letters(name)):
            return game_named(told)
        return game_named(name) or (usual if usual and usual is game_like(name) else None)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {letters(name): game for name, game in self.hints.spellings.items()}

    def game_or_skip(self, name: str, where: str) -> Game[Any] | None:
        game = self.game_meant(name := name or self.hints.game)
        if not name:
            self.report.offer(Remedy.GAME)
            raise Malformed(f"It names no game: write {either(g.title for g in all_games())}.")
        near, shown = self.report.near_games, printable(name[:40])
        if (like := game_like(name)) and shown not in near and len(near) < MAX_LISTED:
            near.append(shown)
        if game is None and like and letters(name) not in self._spellings:
            self.ask(Unsure(f"Is “{shown}” {like.title}, or another game?", Remedy.SPELLINGS))
        elif game is None:
            self.report.skip(f"another game ({shown})", where)
        return game

    def finish(self) -> None:
        """Spells each name one way throughout, and fails a file that gave no play."""
        spellings = _usual_spellings(name for play in self.plays for name in play.names)
        for play in self.plays:
            play.names[:] = [spellings[name] for name in play.names]
        self._warn_of_odd_names(set(spellings.values()))
        for question in self.numbers.questions():
            self.ask(question)
        if not (self.plays or self.report.blockers):
            games = either(game.title for game in all_games())
            self.report.block(f"The file holds no plays of {games} that can be made out.")

    def _warn_of_odd_names(self, names: set[str]) -> None:
        """Finds the likes of "Bo Cy" and "Bo (away)", in a file that also has Bo and Cy."""
        for name in sorted(names):
            words = re.sub(r"\((?!guest|\d).*\)$", "", name).split()
            if (
                words not in ([], [name])
                and names.issuperset(words)
                and name_key(name) not in self.known.names
            ):
                self.report.warn(f"“{name}” is read as one more player, beside {listed(words)}.")


def _located(refusal: Refusal, where: str) -> str:
    return f"{where}: {refusal.detail}" if where else refusal.detail


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    counts = Counter(names)
    limits.PEOPLE.require(len(counts))
    best_last = sorted(
        counts, key=lambda name: (not (name.islower() or name.isupper()), counts[name])
    )
    usual = {spelling_key(name): name for name in best_last}
    return {name: usual[spelling_key(name)] for name in counts}
