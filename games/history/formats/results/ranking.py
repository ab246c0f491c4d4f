"""Works out the ranks of a play from what is known of each player, and finds what disagrees."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import permutations
from typing import Any, NamedTuple

from games.errors import Malformed
from games.rules.position import places
from games.rules.protocol import Game

Score = int | Decimal
LAST_PLACE = 1000
_UNPLACED = LAST_PLACE - 1


class Placing(NamedTuple):
    """What is known of one player in one play."""

    name: str
    place: float | None = None
    score: Score | None = None
    won: bool = False


class NoOutcome(Malformed):
    def __init__(self) -> None:
        super().__init__("It does not say who won: give everyone a place, or everyone a score.")


def rank(game: Game[Any], placings: Sequence[Placing]) -> list[int]:
    """Ranks by places, else by scores, else by who won. A winner breaks a tie at the top."""
    claimed = list(map(_claimed, placings))
    if _has_places(placings):
        ranks = places(claimed)
    elif _has_scores(placings):
        given = [each.place or _UNPLACED for each in placings]
        merits = [_merit(game, each.score or 0) for each in placings]
        ranks = places(list(zip(merits, given, strict=True)))
    elif set(claimed) <= {_UNPLACED}:
        raise NoOutcome
    elif _has_gap([place for place in claimed if place < _UNPLACED]):
        raise Malformed("The places have a gap at the top: give everyone a place, from 1.")
    else:
        ranks = places(claimed)
    pairs = zip(ranks, placings, strict=True)
    return places([(place, place == 1 and not each.won) for place, each in pairs])


def require_consistent(game: Game[Any], placings: Sequence[Placing]) -> None:
    """Refuses a winner whom the places or the scores put behind."""
    by_places = _has_places(placings)
    for winner, other in permutations(placings, 2):
        if by_places and winner.won and (winner.place or 0) > (other.place or 0):
            raise _put_behind(winner, other, "places")
        if not by_places and (winner.won or winner.place == 1) and _beats(game, other, winner):
            raise _put_behind(winner, other, "scores")


def doubt_about(game: Game[Any], placings: Sequence[Placing], ranks: Sequence[int]) -> str:
    """Says what is odd about ranks that may yet be right, as after a resignation."""
    for (ahead, one), (behind, other) in permutations(zip(ranks, placings, strict=True), 2):
        if ahead <= behind and _beats(game, other, one):
            return (
                f"{one.name} ({one.score}) is placed {'above' if ahead < behind else 'level with'} "
                f"{other.name} ({other.score}), though in {game.title} the "
                f"{'lower' if game.low_score_wins else 'higher'} score is better."
            )
        if ahead < behind and (one.place or 0) > (other.place or _UNPLACED):
            return f"{one.name} is ranked above {other.name} by score, against their places."
    if _has_gap([place for place in map(_claimed, placings) if place < _UNPLACED]):
        return "The places have a gap, so a player may be missing."
    return ""


def are_mean_places(given: Sequence[float]) -> bool:
    """Some sheets give those who tie the mean of their places: 1, 2.5, 2.5, 4."""
    pairs = zip(given, places(given), strict=True)
    return all(each == place + (given.count(each) - 1) / 2 for each, place in pairs)


def with_whole_places(placings: list[Placing]) -> list[Placing]:
    given = [each.place or 0 for each in placings]
    if are_mean_places(given):
        return [p._replace(place=n) for p, n in zip(placings, places(given), strict=True)]
    if half := next((each for each in given if each % 1), None):
        raise Malformed(f"A place of {half} is shared by two: give everyone's place, from 1.")
    return placings


def is_by_scores(placings: Sequence[Placing]) -> bool:
    """Says whether the scores alone say who won."""
    return _has_scores(placings) and all(_claimed(each) > 1 for each in placings)


def _claimed(placing: Placing) -> float:
    return placing.place or (1 if placing.won else _UNPLACED)


def _has_places(placings: Sequence[Placing]) -> bool:
    return min((each.place or 0 for each in placings), default=0) == 1


def _has_scores(placings: Sequence[Placing]) -> bool:
    """Scores that are all 0 were not kept."""
    scores = [each.score for each in placings]
    return None not in scores and any(scores)


def _has_gap(given: Sequence[float]) -> bool:
    """After a tie, both 1, 2, 2, 4 and 1, 2, 2, 3 are in use."""
    return list(given) != places(given) and max(given) != len(set(given))


def _merit(game: Game[Any], score: Score) -> Score:
    return score if game.low_score_wins else -score


def _beats(game: Game[Any], one: Placing, other: Placing) -> bool:
    if one.score is None or other.score is None:
        return False
    return _merit(game, one.score) < _merit(game, other.score)


def _put_behind(winner: Placing, other: Placing, evidence: str) -> Malformed:
    return Malformed(
        f"{winner.name} is named as the winner, but the {evidence} put {other.name} ahead: "
        "correct one or the other."
    )
