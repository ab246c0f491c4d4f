"""The record of a match, and replaying it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.errors import Malformed, Refusal
from games.rules.position import Position, places
from games.rules.protocol import Event, Game, Options
from games.rules.registry import get_game

FORMAT = "cardclub-match/1"
SCORES = range(-1_000_000, 1_000_001)


class Step(NamedTuple):
    """An event, between the positions before and after it."""

    before: Position
    event: Event
    after: Position


YEARS = range(1900, 9000)


class BadEvent(Refusal):
    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.code, cause.detail)
        self.index = index


class TableResult(NamedTuple):
    """How a game at a real table came out. It has no events."""

    ranks: list[int]
    scores: list[int | None]

    @classmethod
    def parse(cls, raw: object, seats: int) -> "TableResult":
        ranks, scores = (raw.get("ranks"), raw.get("scores")) if isinstance(raw, dict) else (0, 0)
        scores = [None] * seats if scores is None else scores
        if not isinstance(ranks, list) or [type(rank) for rank in ranks] != [int] * seats:
            raise Malformed("A table result needs “ranks”: a whole number for each player.")
        if ranks != places(ranks):
            raise Malformed("The ranks must be competition places, such as 1, 2, 2, 4.")
        if not isinstance(scores, list) or len(scores) != seats or not all(map(_is_score, scores)):
            raise Malformed("The scores must be a whole number or null for each player.")
        return cls(ranks, scores)


def _is_score(value: object) -> bool:
    return value is None or (type(value) is int and value in SCORES)


@dataclass(frozen=True)
class Record:
    """What the rules need of a record. Its events are checked as they are replayed."""

    game: Game[Any]
    options: Options
    players: list[str]
    events: list[Any]
    table_result: TableResult | None = None

    @classmethod
    def parse(cls, raw: object) -> "Record":
        if not isinstance(raw, dict):
            raise Malformed("A record must be a JSON object.")
        if raw.get("format") != FORMAT:
            raise Malformed(f'A record must have "format": "{FORMAT}".')
        version = raw.get("rules", 1)
        if type(version) is not int:
            raise Malformed("The rules version must be a whole number.")
        game = get_game(raw.get("game"), version)
        players, events, options = raw.get("players"), raw.get("events"), raw.get("options")
        if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
            raise Malformed("The players must be a list of names.")
        if len(players) not in game.seats:
            raise Malformed(f"{game.title} takes {game.seats_in_words}, not {len(players)}.")
        options = game.parse_options({} if options is None else options)
        if (result := raw.get("table_result")) is not None:
            if events:
                raise Malformed("A record has events or a table result, and not both.")
            return cls(game, options, players, [], TableResult.parse(result, len(players)))
        if not isinstance(events, list):
            raise Malformed("The events must be a list.")
        return cls(game, options, players, events)

    @property
    def opening(self) -> Position:
        return Position.opening(self.game, len(self.players), self.options)

    def steps(self) -> Iterator[Step]:
        return replay(self.opening, self.events)

    def final_position(self) -> Position:
        return position_after(self.opening, self.events)


def replay(position: Position, events: Iterable[object]) -> Iterator[Step]:
    """Check and apply each event. Raises ``BadEvent`` at the first that breaks a rule."""
    for index, raw in enumerate(events):
        try:
            event = position.parse(raw)
            after = position.after(event)
        except Refusal as refusal:
            raise BadEvent(index, refusal) from None
        yield Step(position, event, after)
        position = after


def retrace(position: Position, events: Iterable[Event]) -> list[Step]:
    """The steps of stored events, which were parsed on their way in."""
    steps = []
    for event in events:
        after = position.after(event)
        steps.append(Step(position, event, after))
        position = after
    return steps


def position_after(position: Position, events: Iterable[object]) -> Position:
    for step in replay(position, events):
        position = step.after
    return position


def verdict(raw: object) -> dict[str, Any]:
    """Where a legal record stands, or what is wrong with another."""
    try:
        record = Record.parse(raw)
        position = record.final_position()
    except Refusal as refusal:
        return refused(refusal)
    if record.table_result:
        return {"ok": True, "waiting_on": [], **record.table_result._asdict(), "hands": []}
    return {
        "ok": True,
        "waiting_on": list(position.waiting),
        "scores": position.scores,
        "ranks": position.ranks,
        "hands": position.game.hands(position.state),
    }


def refused(refusal: Refusal) -> dict[str, Any]:
    index = refusal.index if isinstance(refusal, BadEvent) else None
    return {"ok": False, "event": index, "detail": refusal.detail}
