"""A play: one game at a real table, and how it came out."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache
from typing import Any, NamedTuple

from games.errors import Malformed
from games.names import clean_name, name_key
from games.rules.position import places
from games.rules.protocol import Game
from games.rules.record import YEARS
from games.rules.registry import all_games


class Hints(NamedTuple):
    """What the file's owner says, for where the file itself does not."""

    game: str = ""
    dates: str = ""


class Placing(NamedTuple):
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
    def of(cls, game: Game[Any], day: date, placings: Sequence[Placing], today: date) -> "Play":
        if day > today or day.year < YEARS[0]:
            raise Malformed(
                f"{day} is {'in the future' if day > today else 'too long ago'}: check the date."
            )
        placings = sorted(
            (placing._replace(name=clean_name(placing.name)) for placing in placings), key=_by_name
        )
        ranks = _ranks(game, placings)
        if twice := [name for name, n in Counter(map(_by_name, placings)).items() if n > 1]:
            raise Malformed(f"“{twice[0]}” is there twice: give two people different names.")
        if len(placings) not in game.seats:
            raise Malformed(
                f"{game.title} takes {game.seats_in_words}, not {len(placings)}: "
                "name everyone who played, and nobody else."
            )
        return cls(
            game.key,
            day,
            [placing.name for placing in placings],
            ranks,
            [placing.score for placing in placings],
        )

    @property
    def digest(self) -> str:
        """A hash that is the same in any shape of file, so it omits scores, which some lack."""
        content = [self.game, self.day.isoformat(), list(map(name_key, self.names)), self.ranks]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]


def _by_name(placing: Placing) -> str:
    return name_key(placing.name)


def _ranks(game: Game[Any], placings: Sequence[Placing]) -> list[int]:
    """Works out the ranks from places, else from scores, else from who won."""
    given = [placing.place for placing in placings if placing.place is not None]
    scores = [placing.score for placing in placings if placing.score is not None]
    has_winner = any(placing.won for placing in placings)
    if given and len(given) == len(placings) and min(given) == 1:
        return places(given)
    # Scores that are all 0 were not kept, and level ones say less than a named winner.
    if len(scores) == len(placings) and (len(set(scores)) > 1 or (any(scores) and not has_winner)):
        return places([score if game.low_score_wins else -score for score in scores])
    if given and sorted(given) == sorted(places(given)):
        return places([placing.place or len(placings) + 1 for placing in placings])
    if has_winner:
        return places([not placing.won for placing in placings])
    if given:
        raise Malformed("The places have a gap at the top: give everyone a place, from 1.")
    raise NoOutcome


def letters(text: str) -> str:
    """A heading or a title, without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", name_key(text))


@lru_cache(maxsize=1000)
def game_named(name: str) -> Game[Any] | None:
    return next((game for game in all_games() if letters(name) == letters(game.title)), None)
