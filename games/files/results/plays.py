"""A play, and what reading a file of them finds."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, time
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from games.errors import Malformed, Refusal
from games.files.archive import YEARS
from games.names import clean_name, name_key
from games.rules.position import places
from games.rules.protocol import Game
from games.rules.registry import all_games
from games.rules.words import either

MAX_FAULTS = 100


class Hints(NamedTuple):
    """What the file's owner says, for where the file itself does not."""

    game: str = ""
    dates: str = ""


class Line(NamedTuple):
    """What is known of one player in one play."""

    name: str
    place: int | None = None
    score: int | None = None
    won: bool = False


class NoOutcome(Malformed):
    def __init__(self) -> None:
        super().__init__("It does not say who won: give everyone a place, or everyone a score.")


@dataclass(frozen=True)
class Play:
    game: str
    day: date
    names: list[str]
    ranks: list[int]
    scores: list[int | None]
    at: time | None = None
    other_id: str = ""
    where: str = ""

    @classmethod
    def of(cls, game: Game[Any], day: date, lines: Sequence[Line], today: date) -> "Play":
        if day > today or day.year < YEARS[0]:
            raise Malformed(
                f"{day} is {'in the future' if day > today else 'too long ago'}: check the date."
            )
        lines = sorted((ln._replace(name=clean_name(ln.name)) for ln in lines), key=_by_name)
        ranks = _ranks(game, lines)
        if twice := [name for name, n in Counter(map(_by_name, lines)).items() if n > 1]:
            raise Malformed(f"“{twice[0]}” is there twice: give two people different names.")
        if len(lines) not in game.seats:
            raise Malformed(
                f"{game.title} takes {game.seats_in_words}, not {len(lines)}: "
                "name everyone who played, and nobody else."
            )
        return cls(game.key, day, [ln.name for ln in lines], ranks, [ln.score for ln in lines])

    @property
    def digest(self) -> str:
        """The same in any shape of file, and so without the scores, which some shapes lack."""
        content = [self.game, self.day.isoformat(), list(map(name_key, self.names)), self.ranks]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]


def _by_name(line: Line) -> str:
    return name_key(line.name)


def _ranks(game: Game[Any], lines: Sequence[Line]) -> list[int]:
    """From places, else from scores, else from who won."""
    given = [line.place for line in lines if line.place is not None]
    scores = [line.score for line in lines if line.score is not None]
    has_winner = any(line.won for line in lines)
    if given and len(given) == len(lines) and min(given) == 1:
        return places(given)
    # Scores that are all 0 were not kept, and level ones say less than a named winner.
    if len(scores) == len(lines) and (len(set(scores)) > 1 or (any(scores) and not has_winner)):
        return places([score if game.low_score_wins else -score for score in scores])
    if given and sorted(given) == sorted(places(given)):
        return places([line.place or len(lines) + 1 for line in lines])
    if has_winner:
        return places([not line.won for line in lines])
    if given:
        raise Malformed("The places have a gap at the top: give everyone a place, from 1.")
    raise NoOutcome


def letters(text: str) -> str:
    """A heading or a title, without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", name_key(text))


@lru_cache(maxsize=1000)
def game_named(name: str) -> Game[Any] | None:
    return next((game for game in all_games() if letters(name) == letters(game.title)), None)


@dataclass
class Reading:
    hints: Hints
    today: date
    plays: list[Play] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Places in the file, by the reason."""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal as a fault of this place, and carry on."""
        try:
            yield
        except Refusal as refusal:
            if not self.has_faults_enough:
                self.faults.append(f"{where}: {refusal.detail}" if where else refusal.detail)

    @property
    def has_faults_enough(self) -> bool:
        return len(self.faults) >= MAX_FAULTS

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
        self.skipped[f"another game ({name[:40]})"].append(where)
        return None

    def finish(self) -> None:
        """Spell each name one way throughout."""
        spellings = _usual_spellings(name for play in self.plays for name in play.names)
        self.plays = [
            replace(play, names=[spellings[name] for name in play.names]) for play in self.plays
        ]
        if not (self.plays or self.skipped or self.faults):
            self.faults.append("The file holds no plays.")


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    counts = Counter(names)
    best_last = sorted(
        counts, key=lambda name: (not (name.islower() or name.isupper()), counts[name])
    )
    usual = {name_key(name): name for name in best_last}
    return {name: usual[name_key(name)] for name in counts}
