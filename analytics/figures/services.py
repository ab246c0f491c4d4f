"""Keeping a ladder's tallies equal to the sum of its matches' facts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q

from analytics.models import Analysis, Ladder, Tally
from analytics.shared.cases import Case, Shape, grid_of, pack_grid, unpack_cases, unpack_grid
from analytics.shared.chances import Array
from analytics.shared.registry import analytics_of
from analytics.shared.totals import without_zeros
from games.models.bulk import insert_models

Key = tuple[int | None, int]
"""A player's id, or None for everyone; and the number of players."""


def retally(ladder: Ladder, removed: Sequence[Analysis], added: Sequence[Analysis]) -> None:
    """Change a locked ladder by these analyses, and note from when its ratings need redoing."""
    if not removed and not added:
        return
    change_tallies(ladder, removed, added)
    moments = [analysis.finished_at for analysis in (*removed, *added)]
    ladder.unrated_from = min(filter(None, [ladder.unrated_from, *moments]), default=None)
    ladder.matches += len(added) - len(removed)
    ladder.save()


def change_tallies(ladder: Ladder, removed: Sequence[Analysis], added: Sequence[Analysis]) -> None:
    changes: dict[Key, Counter[str]] = defaultdict(Counter)
    for analyses, change_by in ((removed, Counter.subtract), (added, Counter.update)):
        for analysis in analyses:
            for key, counts in _contributions(analysis):
                change_by(changes[key], counts)
    players = Q(player__in={player for player, _ in changes}) | Q(player=None)
    stored = ladder.tallies.filter(players, table_size__in={size for _, size in changes})
    grids: dict[Key, bytes | memoryview | None] = {}
    for player, size, counts, grid in stored.values_list("player", "table_size", "counts", "grid"):
        changes[player, size].update(counts)
        grids[player, size] = grid
    if explorer := analytics_of(ladder.game).explorer:
        for key, change in _grid_changes(explorer.shape, removed, added):
            summed = unpack_grid(explorer.shape, grids.get(key)) + change
            grids[key] = pack_grid(summed) if summed.any() else None
    stored.delete()
    insert_models(
        [
            Tally(
                ladder=ladder, player_id=key[0], table_size=key[1], counts=kept, grid=grids.get(key)
            )
            for key, counts in changes.items()
            if (kept := without_zeros(counts))
        ]
    )


def _grid_changes(
    shape: Shape, removed: Sequence[Analysis], added: Sequence[Analysis]
) -> Iterator[tuple[Key, Array]]:
    """One at a time, since a batch can touch hundreds."""
    gone, new = _cases_by_player(removed), _cases_by_player(added)
    everyone: dict[int, Array] = {}
    for key in gone.keys() | new.keys():
        change = grid_of(shape, new[key])
        if key in gone:
            change -= grid_of(shape, gone[key])
        everyone[key[1]] = everyone.get(key[1], 0) + change
        yield key, change
    yield from (((None, size), change) for size, change in everyone.items())


def _cases_by_player(analyses: Sequence[Analysis]) -> dict[Key, list[tuple[Case, bool]]]:
    found: dict[Key, list[tuple[Case, bool]]] = defaultdict(list)
    for analysis in analyses:
        players, ranks = analysis.players, analysis.ranks
        for case in unpack_cases(analysis.cases):
            found[players[case.seat], len(players)].append((case, ranks[case.seat] == 1))
    return found


def _contributions(analysis: Analysis) -> Iterator[tuple[Key, Mapping[str, int]]]:
    seats = list(zip(analysis.players, analysis.ranks, strict=True))
    for (player, rank), counts in zip(seats, analysis.counts, strict=True):
        yield (None, len(seats)), counts
        meetings = {
            f"met:{other}:{'ahead' if rank < theirs else 'behind' if rank > theirs else 'level'}": 1
            for other, theirs in seats
            if other != player
        }
        yield (player, len(seats)), counts | meetings
