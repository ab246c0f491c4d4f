"""A match at one moment: a game's state, and who is still at the table."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypedDict

from games.errors import Illegal, Malformed
from games.rules.protocol import Event, Game, Move, Options, parse_seat
from games.rules.tuples import with_item

Presence = Literal["present", "away", "resigned"]

PRESENT: Presence = "present"
RANKING_ORDER: tuple[Presence, ...] = ("present", "away", "resigned")
PRESENCE_AFTER: dict[str, Presence] = {"back": "present", "away": "away", "resign": "resigned"}


class PresenceEvent(TypedDict):
    """A seat leaves the match, or comes back."""

    type: Literal["resign", "away", "back"]
    seat: int


class Position(NamedTuple):
    game: Game[Any]
    state: Any
    presence: tuple[Presence, ...]
    is_over: bool = False

    @classmethod
    def opening(cls, game: Game[Any], seats: int, options: Options) -> Self:
        return cls(game, game.start(seats, options), (PRESENT,) * seats)

    @classmethod
    def from_snapshot(cls, game: Game[Any], snapshot: Mapping[str, Any]) -> Self:
        state = game.state_type(**{key: _frozen(value) for key, value in snapshot["state"].items()})
        return cls(game, state, tuple(snapshot["presence"]), snapshot["is_over"])

    def snapshot(self) -> dict[str, Any]:
        return {"state": self.state._asdict(), "presence": self.presence, "is_over": self.is_over}

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.is_over else self.game.waiting(self.state)

    @property
    def scores(self) -> list[int]:
        return self.game.scores(self.state)

    @property
    def ranks(self) -> list[int] | None:
        if not self.is_over:
            return None
        sign = 1 if self.game.low_score_wins else -1
        seats = zip(self.presence, self.scores, strict=True)
        return places([(RANKING_ORDER.index(where), sign * score) for where, score in seats])

    def legal(self, seat: int) -> list[Move]:
        return self.game.legal(self.state, seat) if seat in self.waiting else []

    def parse(self, raw: object) -> Event:
        if not isinstance(raw, dict) or not isinstance(kind := raw.get("type"), str):
            raise Malformed("An event must be an object with a type.")
        if kind in PRESENCE_AFTER:
            return {"type": kind, "seat": parse_seat(raw, len(self.presence))}
        return self.game.parse_event(raw, len(self.presence))

    def after(self, event: Event) -> "Position":
        game, state, presence, is_over = self
        if is_over:
            raise Illegal("The match is over.")
        if event["type"] in PRESENCE_AFTER:
            return self._with_presence(event["seat"], PRESENCE_AFTER[event["type"]])
        state = game.apply(state, event)
        return Position(game, state, presence, game.is_over(state))

    def uncovered(self, event: Event, after: "Position") -> Event:
        if event["type"] in PRESENCE_AFTER:
            return {}
        return self.game.uncovered(self.state, event, after.state)

    def _with_presence(self, seat: int, new: Presence) -> "Position":
        if self.presence[seat] == "resigned":
            raise Illegal("This seat has resigned, and that is final.")
        if self.presence[seat] == new:
            raise Illegal(f"This seat is already {new}.")
        presence = with_item(self.presence, seat, new)
        one_left = presence.count("resigned") == len(presence) - 1
        return Position(self.game, self.state, presence, one_left)


def redact(game: Game[Any], event: Event, seat: int | None) -> Event:
    return event if event["type"] in PRESENCE_AFTER else game.redact(event, seat)


def places(keys: Sequence[Any]) -> list[int]:
    """Competition places (1, 2, 2, 4), where the lowest key is best."""
    first_place_of: dict[Any, int] = {}
    for place, key in enumerate(sorted(keys), start=1):
        first_place_of.setdefault(key, place)
    return [first_place_of[key] for key in keys]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
