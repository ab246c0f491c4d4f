"""Stored matches, played through again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.matches.selectors.records import stored_events
from games.models import EventSource, Match
from games.rules.position import PRESENT
from games.rules.record import Step, retrace


class Replay(NamedTuple):
    steps: list[Step]
    sources: list[str]
    turns: list[int | None]

    @property
    def at_random(self) -> set[int]:
        """The moves that the server drew by lot. An imported record may not give their source."""
        ordered, timed_out = EventSource.ORDER, EventSource.TIMEOUT
        return {
            n
            for n, (before, event, _) in enumerate(self.steps)
            if "seat" in event
            and self.sources[n] != ordered
            and (self.sources[n] == timed_out or before.presence[event["seat"]] != PRESENT)
        }

    @property
    def by_server(self) -> set[int]:
        """The moves that nobody chose there and then."""
        unasked = (EventSource.FORCED, EventSource.ORDER)
        return self.at_random | {n for n, source in enumerate(self.sources) if source in unasked}


def replays_of(matches: Sequence[Match]) -> dict[int, Replay]:
    """By the match's id. One that has just been removed is left out."""
    return dict(each_replay(matches))


def each_replay(matches: Sequence[Match]) -> Iterator[tuple[int, Replay]]:
    """As ``replays_of``, but only one match's positions need be in memory at a time."""
    rows = stored_events(matches, "source", "turn")
    for match in (match for match in matches if match.pk in rows):
        events, sources, turns = zip(*rows[match.pk], strict=True)
        yield match.pk, Replay(retrace(match.opening, events), list(sources), list(turns))
