"""A play: one game at a real table, and how it came out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from difflib import get_close_matches
from functools import lru_cache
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
    other_id: str = ""
    """The id that another program gave it."""
    app_ids: tuple[tuple[str, str], ...] = ()
    """The ids that that program gave its players, each with a name."""
    is_undated: bool = False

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


@lru_cache(maxsize=1000)
def game_like(name: str) -> Game[Any] | None:
    """The game that it may be a slip for, or short for."""
    for game in () if game_named(name) else all_games():
        words = game.title.lower().split()
        is_short = letters(name) in (*words, "".join(word[0] for word in words))
        if is_short or get_close_matches(letters(name)[:40], [letters(game.title)], cutoff=0.8):
            return game
    return None
