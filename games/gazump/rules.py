"""Gazump behind the game protocol."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.errors import Malformed
from games.gazump import turns
from games.gazump.shapes import SHAPES, View
from games.gazump.turns import CARDS, COPIES, FACES, HAND_SIZE, State
from games.rules.protocol import Event, Format, Game, Move, Option, Options, Orders, parse_seat


class Gazump(Game[State]):
    key = "gazump"
    title = "Gazump"
    aim = "Be the first to play all six of your cards."
    seats = range(2, 9)
    standing_orders = (
        Option("auto_roll", False, (False, True), "Roll for me whenever the dice reach me."),
        Option("gazump", "ask", ("ask", "always", "never"), "Whether to GAZUMP when I can."),
    )
    orders_for_slow_play = {"auto_roll": True}
    # With "ask", each hit would be one more turn to wait for.
    slow_play_defaults = {"gazump": "always"}
    # A game has about 40 rolls and 3 real choices, whatever the number of players.
    formats = (Format("Gazump", {}, "about 5 minutes", "a day or two, if all roll automatically"),)
    low_score_wins = True
    score_name = "cards left"
    usual_scores = range(13)
    never_forced = frozenset({"roll"})
    state_type = State
    shapes = SHAPES

    def parse_move(self, raw: Mapping[str, Any]) -> Move:
        kind = raw.get("type")
        if kind in ("roll", "pass"):
            return {"type": kind}
        if kind == "play":
            if not _all_in(CARDS, raw.get("cards")):
                raise Malformed("The cards must be a list of whole numbers from 1 to 12.")
            return {"type": kind, "cards": sorted(raw["cards"])}
        if kind in ("pick_up", "gazump"):
            if not _all_in(CARDS, [raw.get("card")]):
                raise Malformed("The card must be a whole number from 1 to 12.")
            return {"type": kind, "card": raw["card"]}
        raise Malformed("The type of a Gazump move is roll, play, pass, pick_up or gazump.")

    def parse_event(self, raw: Mapping[str, Any], seats: int) -> Event:
        if raw["type"] == "roll":
            dice: Any = raw.get("dice")
            if not _all_in(FACES, dice) or len(dice) != 2:
                raise Malformed("The dice must be two whole numbers from 1 to 6.")
            return {"type": "roll", "seat": parse_seat(raw, seats), "dice": dice}
        if raw["type"] == "deal":
            hands = raw.get("hands")
            if type(hands) is not list or not all(_all_in(CARDS, hand) for hand in hands):
                raise Malformed("The hands must be lists of whole numbers from 1 to 12.")
            return {"type": "deal", "hands": hands}
        event = self.parse_move(raw)
        event["seat"] = parse_seat(raw, seats)
        return event

    def start(self, seats: int, options: Options) -> State:
        empty = ((),) * seats
        return State(hands=empty, tables=empty, roller=0, dice=(), stage="deal", actor=0)

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.stage in ("deal", "over") else (state.actor,)

    def legal(self, state: State, seat: int) -> list[Move]:
        return turns.legal(state)

    def draw(self, state: State, rng: Random) -> Event:
        dealt = rng.sample([*CARDS] * COPIES, HAND_SIZE * len(state.hands))
        hands = [sorted(dealt[top : top + HAND_SIZE]) for top in range(0, len(dealt), HAND_SIZE)]
        return {"type": "deal", "hands": hands}

    def perform(self, move: Move, seat: int, rng: Random) -> Event:
        event = super().perform(move, seat, rng)
        if move["type"] == "roll":
            event["dice"] = [rng.choice(FACES), rng.choice(FACES)]
        return event

    def apply(self, state: State, event: Event) -> State:
        return turns.apply(state, event)

    def is_over(self, state: State) -> bool:
        return state.stage == "over"

    def scores(self, state: State) -> list[int]:
        return [len(hand) for hand in state.hands]

    def hands(self, state: State) -> list[list[int]]:
        return [list(hand) for hand in state.hands]

    def view(self, state: State, seat: int | None) -> View:
        return {
            "seat": seat,
            "hand": None if seat is None else list(state.hands[seat]),
            "hand_sizes": self.scores(state),
            "tables": [list(table) for table in state.tables],
            "roller": state.roller,
            "dice": list(state.dice) or None,
            "stage": state.stage,
        }

    def redact(self, event: Event, seat: int | None) -> Event:
        if event["type"] != "deal":
            return event
        hands = [hand if owner == seat else None for owner, hand in enumerate(event["hands"])]
        return {"type": "deal", "hands": hands}

    def is_choice_secret(self, state: State) -> bool:
        return state.stage == "hit"

    def follow_orders(
        self, view: Mapping[str, Any], moves: list[Move], orders: Orders
    ) -> Move | None:
        if view["stage"] == "roll" and orders.get("auto_roll"):
            return moves[0]
        if view["stage"] == "hit" and orders.get("gazump") in ("always", "never"):
            # Picking up comes first, and is also last for a seat that holds no 1.
            return moves[-1] if orders["gazump"] == "always" else moves[0]
        return None


def _all_in(allowed: range, values: object) -> bool:
    if type(values) is not list:
        return False
    for value in values:  # noqa: SIM110 - this runs for every event, and all() is three times slower
        if type(value) is not int or value not in allowed:
            return False
    return True
