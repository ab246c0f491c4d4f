"""Keeping a ladder's tallies equal to the sum of its matches' facts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q

from analytics.models import Analysis, Ladder, Tally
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
    for tally in stored:
        changes[tally.player_id, tally.table_size].update(tally.counts)
    stored.delete()
    insert_models(
        [
            Tally(ladder=ladder, player_id=player, table_size=size, counts=kept)
            for (player, size), counts in changes.items()
            if (kept := without_zeros(counts))
        ]
    )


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
