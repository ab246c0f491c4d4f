"""The collector into which the reader of each shape of file puts its plays and faults."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import get_close_matches
from typing import Any

from games.errors import Malformed, Refusal
from games.history.formats.report import ImportReport
from games.history.formats.results.plays import Hints, Play, game_named, letters
from games.names import name_key
from games.rules.protocol import Game
from games.rules.registry import all_games
from games.rules.words import either


@dataclass
class PlayCollector:
    hints: Hints
    today: date
    report: ImportReport
    plays: list[Play] = field(default_factory=list)

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal as a fault of this place, and carry on."""
        try:
            yield
        except Refusal as refusal:
            if not self.report.has_faults_enough:
                self.report.fault(f"{where}: {refusal.detail}" if where else refusal.detail)

    def game_or_skip(self, name: str, where: str) -> Game[Any] | None:
        if game := game_named(name := name or self.hints.game):
            return game
        titles = {letters(game.title): game.title for game in all_games()}
        if not name:
            raise Malformed(f"It names no game: write {either(titles.values())}, or use --game.")
        if close := get_close_matches(letters(name)[:40], titles, cutoff=0.8):
            raise Malformed(
                f"“{name[:40]}” is nearly “{titles[close[0]]}”: correct it, or remove it."
            )
        self.skip_other_game(name, where)
        return None

    def skip_other_game(self, title: str, where: str) -> None:
        self.report.skip(f"another game ({title[:40]})", where)

    def finish(self) -> None:
        """Spell each name one way throughout."""
        spellings = _usual_spellings(name for play in self.plays for name in play.names)
        self.plays = [
            replace(play, names=[spellings[name] for name in play.names]) for play in self.plays
        ]
        if not (self.plays or self.report.skipped or self.report.faults):
            self.report.fault("The file holds no plays.")


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    counts = Counter(names)
    best_last = sorted(
        counts, key=lambda name: (not (name.islower() or name.isupper()), counts[name])
    )
    usual = {name_key(name): name for name in best_last}
    return {name: usual[name_key(name)] for name in counts}
