"""How a match of Jazzy Gops moves from one state to the next."""

from functools import lru_cache
from typing import NamedTuple

from games.errors import Illegal
from games.jazzy_gops import cards
from games.jazzy_gops.cards import CARD_OF_RANK, JOKER, ORDER, PRIZES, SUIT
from games.rules.protocol import Event
from games.rules.tuples import with_item, without

Cards = tuple[str, ...]

NO_BID = 0
NO_BIDS = (NO_BID,) * 3
NO_CARDS: tuple[Cards, ...] = ((),) * 3


class State(NamedTuple):
    # First, so that a sealed bid, which changes nothing else, is quick to apply.
    bids: tuple[int, ...]
    # A sealed card stays here until all three are in, so a hand never betrays it.
    unspent: tuple[Cards, ...]
    # Three tied bids are of one rank, so one list serves all seats.
    set_aside: Cards
    piles: tuple[Cards, ...]
    prize: Cards
    turned_up: int
    stack: Cards
    deals: int
    scores: tuple[int, ...]
    target: int
    joker: str
    tie_points: str


def apply(state: State, event: Event) -> State:
    if event["type"] == "deal":
        return _deal(state, event["prizes"])
    _check_bid(state, event)
    bids = with_item(state.bids, event["seat"], cards.rank_of(event))
    return State(bids, *state[1:]) if NO_BID in bids else _show_bids(state, bids)


def is_won(state: State) -> bool:
    if state.prize:
        return False
    best = max(state.scores)
    return best >= state.target and state.scores.count(best) == 1


def joker_copies(state: State) -> str | None:
    """The diamond under the Joker, once both have been turned up."""
    seen = state.stack[: state.turned_up]
    return seen[seen.index(JOKER) + 1] if JOKER in seen[:-1] else None


def points(state: State) -> list[int]:
    copied = joker_copies(state)
    return [_points_of(pile, copied) for pile in state.piles]


# A trick changes one pile at most.
@lru_cache(maxsize=64)
def _points_of(pile: Cards, copied: str | None) -> int:
    return sum(cards.worth(pile, copied))


def prize_at(state: State, top: int) -> Cards:
    """The prize that is turned up from this place in the stack."""
    is_ridden = state.stack[top] == JOKER and state.joker == "rides"
    return state.stack[top : top + 1 + is_ridden]


def _deal(state: State, prizes: list[str]) -> State:
    if state.prize:
        raise Illegal("This deal is still being played.")
    if sorted(prizes) != sorted(PRIZES):
        raise Illegal("The prizes are the thirteen diamonds and the Joker, once each.")
    fresh = state._replace(stack=tuple(prizes), turned_up=0, deals=state.deals + 1)
    return _turn_up(fresh, (SUIT,) * 3, NO_CARDS)


def _check_bid(state: State, bid: Event) -> None:
    seat, card = bid["seat"], bid["card"]
    if not state.prize:
        raise Illegal("The prizes have not been dealt yet.")
    if state.bids[seat] != NO_BID:
        raise Illegal("You have already bid for this prize: wait for the others.")
    if card not in state.unspent[seat]:
        if card in state.set_aside:
            raise Illegal(f"Your {cards.name_of(card)} is set aside until this prize is settled.")
        raise Illegal(f"You have already spent your {cards.name_of(card)} in this deal.")
    if (card == "A") != ("ace" in bid):
        raise Illegal("Call your Ace high or low." if card == "A" else "Only an Ace is called.")


def _show_bids(state: State, bids: tuple[int, ...]) -> State:
    taker = cards.taker_of(bids)
    hands = [without(hand, CARD_OF_RANK[bids[seat]]) for seat, hand in enumerate(state.unspent)]
    if taker is None and hands[0]:
        set_aside = (*state.set_aside, CARD_OF_RANK[bids[0]])
        return state._replace(bids=NO_BIDS, unspent=tuple(hands), set_aside=set_aside)
    if state.set_aside:
        hands = [tuple(sorted(hand + state.set_aside, key=ORDER.__getitem__)) for hand in hands]
    piles = state.piles
    if taker is not None:
        piles = with_item(piles, taker, piles[taker] + state.prize)
    return _turn_up(state, tuple(hands), piles) if hands[0] else _score(state, piles)


def _turn_up(state: State, hands: tuple[Cards, ...], piles: tuple[Cards, ...]) -> State:
    prize = prize_at(state, state.turned_up)
    return State(NO_BIDS, hands, (), piles, prize, state.turned_up + len(prize), *state[6:])


def _score(state: State, piles: tuple[Cards, ...]) -> State:
    ended = state._replace(bids=NO_BIDS, unspent=NO_CARDS, piles=piles, prize=())
    added = cards.scored(points(ended), state.tie_points)
    return ended._replace(scores=tuple(map(sum, zip(state.scores, added, strict=True))))
