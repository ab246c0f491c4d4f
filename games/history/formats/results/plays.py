"""A play: one game at a real table, and how it came out."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from functools import cached_property, lru_cache
from typing import Any

from games.errors import Malformed
from games.history.formats.results.ranking import Placing, Score, doubt_about, rank
from games.names import clean_name, name_key, spelling_key
from games.rules.protocol import Game
from games.rules.record import YEARS
from games.rules.registry import all_games
from games.rules.words import listed

MOST_NAMES_QUOTED = 10


@dataclass(frozen=True)
class Play:
    game: str
    day: date
    names: list[str]
    ranks: list[int]
    scores: list[int | None]
    doubt: str = ""
    at: time | None = None
    where: str = ""
    record_id: str = ""
    """The id that a download gave it."""
    is_download: bool = False
    other_id: str = ""
    """The id that another program gave it."""

    @classmethod
    def of(cls, game: Game[Any], day: date, placings: Sequence[Placing], today: date) -> "Play":
        if day > today or day.year < YEARS[0]:
            raise Malformed(
                f"{day} is {'in the future' if day > today else 'too long ago'}: check the date."
            )
        placings = sorted(
            (placing._replace(name=clean_name(placing.name)) for placing in placings), key=_by_name
        )
        ranks, names = rank(game, placings), [placing.name for placing in placings]
        if twice := [name for name, n in Counter(map(name_key, names)).items() if n > 1]:
            raise Malformed(f"“{twice[0]}” is there twice: give two people different names.")
        if len(names) not in game.seats:
            who = f" ({listed(names)})" if len(names) <= MOST_NAMES_QUOTED else ""
            raise Malformed(
                f"{game.title} takes {game.seats_in_words}, not {len(names)}{who}: "
                "name everyone who played, and nobody else."
            )
        scores = [_whole(placing.score) for placing in placings]
        return cls(game.key, day, names, ranks, scores, doubt_about(game, placings, ranks))

    @cached_property
    def digest(self) -> str:
        """A hash of the result as it is spelt. It omits scores, which some shapes of file lack."""
        names = list(map(spelling_key, self.names))
        content = [self.game, self.day.isoformat(), names, self.ranks]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]


def _by_name(placing: Placing) -> str:
    return spelling_key(placing.name)


def _whole(score: Score | None) -> int | None:
    """A decimal score settles its rank, and is then let go."""
    return None if score is None or score % 1 else int(score)


def letters(text: str) -> str:
    """A heading or a title, without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", spelling_key(text))


@lru_cache(maxsize=1000)
def game_named(name: str) -> Game[Any] | None:
    return next((game for game in all_games() if letters(name) == letters(game.title)), None)
