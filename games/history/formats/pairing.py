"""Pairs a file's plays with stored results, so that each result accounts for one play at most."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence


class Pairing:
    """Each play and each result goes by a few keys, and two that share one can be paired."""

    def __init__(
        self, plays: Mapping[int, Sequence[Hashable]], results: Mapping[int, Collection[Hashable]]
    ) -> None:
        self._plays = plays
        self._results: dict[Hashable, list[int]] = defaultdict(list)
        for result, keys in results.items():
            for key in keys:
                self._results[key].append(result)
        self._untried = {key: iter(found) for key, found in self._results.items()}
        self._play_of: dict[int, int] = {}
        self._searched: set[Hashable] = set()

    def pairs(self) -> dict[int, int]:
        """Pairs as many as can be. A play's earlier keys outrank any play's later ones."""
        left = list(self._plays)
        for n in range(max(map(len, self._plays.values()), default=0)):
            left = [play for play in left if not self._take(play, self._plays[play][n : n + 1])]
        for play in left:
            if self._make_room(play):
                self._searched.clear()
        return {play: result for result, play in self._play_of.items()}

    def _take(self, play: int, keys: Sequence[Hashable]) -> bool:
        for key in keys:
            for result in self._untried.get(key, ()):
                if result not in self._play_of:
                    self._play_of[result] = play
                    return True
        return False

    def _make_room(self, play: int) -> bool:
        """Takes a free result, or else one whose play can move to another."""
        if self._take(play, self._plays[play]):
            return True
        for key in self._plays[play]:
            if key not in self._searched:
                self._searched.add(key)
                for result in self._results.get(key, ()):
                    if self._make_room(self._play_of[result]):
                        self._play_of[result] = play
                        return True
        return False
