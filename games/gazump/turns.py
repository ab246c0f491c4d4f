"""How a game of Gazump moves from one state to the next."""

from collections import Counter
from typing import NamedTuple

from games.errors import Illegal
from games.gazump.shapes import Stage
from games.rules.protocol import Event, Move
from games.rules.tuples import with_item, without
from games.rules.words import a

CARDS = range(1, 13)
COPIES = 4
HAND_SIZE = 6
FACES = range(1, 7)
GAZUMP_CARD = 1

Cards = tuple[int, ...]


class State(NamedTuple):
    hands: tuple[Cards, ...]
    tables: tuple[Cards, ...]
    roller: int
    dice: tuple[int, ...]
    stage: Stage
    actor: int


def legal(state: State) -> list[Move]:
    """The moves of the one seat that is awaited."""
    if state.stage == "roll":
        return [{"type": "roll"}]
    hand, total = state.hands[state.actor], sum(state.dice)
    if state.stage == "hit":
        kinds = ("pick_up", "gazump") if GAZUMP_CARD in hand else ("pick_up",)
        return [{"type": kind, "card": total} for kind in kinds]
    moves: list[Move] = []
    if state.stage == "roller_plays" and holds_pair(hand, state.dice):
        moves.append({"type": "play", "cards": sorted(state.dice)})
    if total in hand:
        moves.append({"type": "play", "cards": [total]})
    elif GAZUMP_CARD in state.dice:
        moves.append({"type": "pass"})
    return moves


def apply(state: State, event: Event) -> State:
    kind = event["type"]
    if kind == "deal":
        return _deal(state, event["hands"])
    if state.stage == "deal":
        raise Illegal("The cards have not been dealt yet.")
    if event["seat"] != state.actor:
        raise Illegal(f"It is seat {state.actor}'s move, not seat {event['seat']}'s.")
    if state.stage == "roll":
        if kind != "roll":
            raise Illegal("Roll the dice first.")
        return _roll(state, tuple(event["dice"]))
    move = event.copy()
    del move["seat"]
    if move not in legal(state):
        raise Illegal(_advice(state, move))
    if kind == "play":
        return _lay_down(state, event["cards"])
    if kind == "gazump":
        return _lay_down(state, [GAZUMP_CARD])
    if kind == "pick_up":
        return _pick_up(state, event["card"])
    return _offer_round(state, state.dice)


def _deal(state: State, hands: list[list[int]]) -> State:
    if state.stage != "deal":
        raise Illegal("The cards have already been dealt.")
    if len(hands) != len(state.hands) or any(len(hand) != HAND_SIZE for hand in hands):
        raise Illegal(f"A deal is {HAND_SIZE} cards for each of the {len(state.hands)} seats.")
    card, copies = Counter(card for hand in hands for card in hand).most_common(1)[0]
    if copies > COPIES:
        raise Illegal(
            f"The deck has {COPIES} of each card, but the {card} is dealt {copies} times."
        )
    return state._replace(hands=tuple(tuple(sorted(hand)) for hand in hands), stage="roll")


def holds_pair(hand: Cards, dice: tuple[int, ...]) -> bool:
    first, second = dice
    return hand.count(first) >= 2 if first == second else first in hand and second in hand


def _roll(state: State, dice: tuple[int, ...]) -> State:
    hand = state.hands[state.roller]
    if sum(dice) in hand or holds_pair(hand, dice):
        return State(state.hands, state.tables, state.roller, dice, "roller_plays", state.roller)
    return _offer_round(state, dice)


def _offer_round(state: State, dice: tuple[int, ...]) -> State:
    """Try the total on every other hand, and only then on every table, the roller's last."""
    hands, tables, roller = state.hands, state.tables, state.roller
    total = sum(dice)
    others = (*range(roller + 1, len(hands)), *range(roller))
    for seat in others:
        if total in hands[seat]:
            return State(hands, tables, roller, dice, "other_plays", seat)
    for seat in (*others, roller):
        if total in tables[seat]:
            return State(hands, tables, roller, dice, "hit", seat)
    return State(hands, tables, others[0], dice, "roll", others[0])


def _lay_down(state: State, cards: list[int]) -> State:
    hand, table = state.hands[state.actor], state.tables[state.actor]
    return _end_turn(state, without(hand, *cards), tuple(sorted((*table, *cards))))


def _pick_up(state: State, card: int) -> State:
    hand, table = state.hands[state.actor], state.tables[state.actor]
    return _end_turn(state, tuple(sorted((*hand, card))), without(table, card))


def _end_turn(state: State, hand: Cards, table: Cards) -> State:
    hands = with_item(state.hands, state.actor, hand)
    tables = with_item(state.tables, state.actor, table)
    roller = (state.roller + 1) % len(hands)
    return State(hands, tables, roller, state.dice, "roll" if hand else "over", roller)


def _advice(state: State, refused: Move) -> str:
    first, second = state.dice
    total, hand = first + second, state.hands[state.actor]
    if state.stage == "other_plays":
        return (
            f"The dice show {first} and {second}, and pairs are for the roller: play your {total}."
        )
    if state.stage == "hit":
        if GAZUMP_CARD in hand:
            return f"The {total} on your table was hit: pick it up, or GAZUMP with a 1."
        return f"The {total} on your table was hit, and you hold no 1 to GAZUMP with: pick it up."
    if not holds_pair(hand, state.dice):
        choices = f"play your {total}"
    elif total in hand:
        choices = f"play both, or {a(total)}"
    elif GAZUMP_CARD in state.dice:
        choices = "play both, or pass to save your 1"
    else:
        choices = "play both"
    why = " You may pass only when your one play is a pair with a 1." * (refused["type"] == "pass")
    return f"You rolled {first} and {second}: {choices}.{why}"
