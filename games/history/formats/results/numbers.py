"""Whether a sheet's numbers are the game's own scores, a league's points, or places."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from games.history.formats.report import Remedy, Unsure
from games.history.formats.results.ranking import Placing, are_mean_places
from games.rules.position import places
from games.rules.protocol import Game

SCORES, POINTS, PLACES = MEANINGS = ("scores", "points", "places")
# Fewer plays than this can come out alike by chance.
PLAYS_FOR_A_SCALE = 3


class Numbers:
    def __init__(self, meaning: str) -> None:
        self._meaning = meaning
        self.are_no_places = False
        """The owner has given a column the role of a score."""
        self._seen: dict[Game[Any], Counter[tuple[float, ...]]] = defaultdict(Counter)

    def read(self, game: Game[Any], placings: list[Placing]) -> list[Placing]:
        """Points and places give the ranks, and are not kept as scores."""
        given = [float(each.score) for each in placings if each.score is not None]
        if len(given) < max(len(placings), 2) or not any(given):
            return placings
        is_points = self._meaning == POINTS and game.low_score_wins
        if is_points or (self._meaning == PLACES and _are_places(given)):
            ranks = places([-each if is_points else each for each in given])
            pairs = zip(placings, ranks, strict=True)
            return [each._replace(place=each.place or rank, score=None) for each, rank in pairs]
        best = min(given) if game.low_score_wins else max(given)
        if not any(each.score == best and (each.won or each.place == 1) for each in placings):
            self._seen[game][tuple(sorted(given, reverse=True))] += 1
        return placings

    def questions(self) -> Iterator[Unsure]:
        for game, seen in () if self._meaning else self._seen.items():
            if game.low_score_wins and _may_be_points(game, seen):
                choices = (
                    f"{game.score_name} (the lowest wins), points (the highest wins) or places"
                )
                yield _ask(game, seen.most_common(1)[0][0], choices)
            elif not (game.low_score_wins or self.are_no_places):
                for like in islice(filter(_are_places, seen), 1):
                    yield _ask(game, like, "scores or places")


def _ask(game: Game[Any], numbers: tuple[float, ...], choices: str) -> Unsure:
    example = ", ".join(f"{each:g}" for each in numbers)
    return Unsure(f"Are {game.title}’s numbers, such as {example}, {choices}?", Remedy.NUMBERS)


def _are_places(given: Sequence[float]) -> bool:
    return (min(given) == 1 and max(given) <= len(given)) or are_mean_places(given)


def _may_be_points(game: Game[Any], seen: Counter[tuple[float, ...]]) -> bool:
    """Points come from a scale, so they recur. Only one player at a table has no cards left."""
    usual = {len(numbers): numbers for numbers, _ in reversed(seen.most_common())}
    like_points = sum(
        count
        for numbers, count in seen.items()
        if (count >= PLAYS_FOR_A_SCALE and numbers == usual[len(numbers)])
        or {*numbers} in ({3, 1, 0}, {*range(max(len(numbers), 3))})
        or _are_places(numbers)
        or numbers.count(0) > 1
        or (game.usual_scores and int(numbers[0]) not in game.usual_scores)
    )
    return 2 * like_points > seen.total()
