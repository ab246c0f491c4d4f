"""The rules.

Each player is dealt a card, and a spare that lies face down. In turn, each sticks with the card or
swaps it for the spare, unseen. The highest card wins.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, NamedTuple, TypedDict

from games.errors import Illegal, Malformed
from games.rules.protocol import Event, Format, Game, Move, Options, Shapes, parse_seat
from games.rules.tuples import with_item

CARDS = range(1, 14)
MOVES = [{"type": "stick"}, {"type": "swap"}]


class State(NamedTuple):
    seats: int
    hands: tuple[int, ...] = ()
    spares: tuple[int, ...] = ()
    moved: int = 0


class View(TypedDict):
    card: int | None
    moved: int


class Choice(TypedDict):
    type: Literal["stick", "swap"]


class ChoiceEvent(Choice):
    seat: int


class DealEvent(TypedDict):
    type: Literal["deal"]


class StickOrSwap(Game[State]):
    key = "stick_or_swap"
    title = "Stick or Swap"
    aim = "End with the highest card."
    seats = range(2, 5)
    formats = (Format("Stick or Swap", {}, live="a minute", over_days="a day"),)
    state_type = State
    shapes = Shapes(view=View, moves=(Choice,), events=(DealEvent, ChoiceEvent))

    def parse_move(self, raw: Mapping[str, Any]) -> Move:
        if (move := {"type": raw.get("type")}) not in MOVES:
            raise Malformed("A move is stick or swap.")
        return move

    def parse_event(self, raw: Mapping[str, Any], seats: int) -> Event:
        if raw["type"] != "deal":
            return {**self.parse_move(raw), "seat": parse_seat(raw, seats)}
        cards = raw.get("cards")
        if type(cards) is not list or not all(card in CARDS for card in cards):
            raise Malformed("The cards are numbers from 1 to 13.")
        return {"type": "deal", "cards": cards}

    def start(self, seats: int, options: Options) -> State:
        return State(seats)

    def waiting(self, state: State) -> tuple[int, ...]:
        return (state.moved,) if state.hands and not self.is_over(state) else ()

    def legal(self, state: State, seat: int) -> list[Move]:
        return MOVES

    def draw(self, state: State, rng: Random) -> Event:
        return {"type": "deal", "cards": rng.sample(CARDS, 2 * state.seats)}

    def apply(self, state: State, event: Event) -> State:
        if event["type"] == "deal":
            cards = tuple(event["cards"])
            if state.hands or not len(cards) == len(set(cards)) == 2 * state.seats:
                raise Illegal("There is one deal, of two different cards for each seat.")
            return state._replace(hands=cards[: state.seats], spares=cards[state.seats :])
        if (seat := event["seat"]) not in self.waiting(state):
            raise Illegal("It is not this seat's move.")
        if event["type"] == "swap":
            state = state._replace(
                hands=with_item(state.hands, seat, state.spares[seat]),
                spares=with_item(state.spares, seat, state.hands[seat]),
            )
        return state._replace(moved=seat + 1)

    def is_over(self, state: State) -> bool:
        return state.moved == state.seats

    def scores(self, state: State) -> list[int]:
        return list(state.hands) if self.is_over(state) else [0] * state.seats

    def hands(self, state: State) -> list[list[Any]]:
        return [[card] for card in state.hands]

    def view(self, state: State, seat: int | None) -> View:
        card = state.hands[seat] if state.hands and seat is not None else None
        return View(card=card, moved=state.moved)

    def redact(self, event: Event, seat: int | None) -> Event:
        return {"type": "deal"} if event["type"] == "deal" else event
