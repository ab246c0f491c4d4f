"""Jazzy Gops behind the game protocol."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.errors import Malformed
from games.jazzy_gops import cards, plans, tricks
from games.jazzy_gops.cards import CARD_OF_RANK, PRIZES
from games.jazzy_gops.shapes import SHAPES, View
from games.jazzy_gops.tricks import NO_BID, NO_BIDS, NO_CARDS, State
from games.rules.protocol import Event, Format, Game, Move, Option, Options, Orders, parse_seat
from games.rules.tuples import with_item


class JazzyGops(Game[State]):
    key = "jazzy_gops"
    title = "Jazzy Gops"
    aim = "Take the most points or the fewest: both score."
    seats = range(3, 4)
    options = (
        Option(
            "target",
            100,
            range(1, 1001),
            "The score that ends the match.",
            "Target score",
            phrases=((1, "One deal: the top score wins"),),
        ),
        Option(
            "joker",
            "rides",
            ("rides", "alone"),
            "Whether the Joker is one prize with the next diamond, or a prize of its own.",
            "The Joker",
            ("Comes with the next card", "Is bid for alone"),
        ),
        Option(
            "tie_points",
            "own",
            ("own", "tied"),
            "When two piles tie, whether the third seat scores its own points or theirs.",
            "When two piles are level",
            ("The third scores its own points", "The third scores their points"),
        ),
    )
    # A deal asks each player for 12 bids, and a match to 100 has about 5 deals.
    formats = (
        Format("Jazzy Gops, one deal", {"target": 1}, "about 5 minutes", "a week or two"),
        Format("Jazzy Gops to 100", {}, "about 25 minutes", "a month or two"),
    )
    state_type = State
    shapes = SHAPES

    def parse_move(self, raw: Mapping[str, Any]) -> Move:
        if raw.get("type") != "bid":
            raise Malformed("The type of a Jazzy Gops move is bid.")
        return {"type": "bid", **cards.parse_bid(raw)}

    def parse_event(self, raw: Mapping[str, Any], seats: int) -> Event:
        if raw["type"] == "deal":
            prizes = raw.get("prizes")
            if type(prizes) is not list or not all(prize in PRIZES for prize in prizes):
                raise Malformed('The prizes must be a list of cards, such as "10" and "JOKER".')
            return {"type": "deal", "prizes": prizes}
        event = self.parse_move(raw)
        event["seat"] = parse_seat(raw, seats)
        return event

    def start(self, seats: int, options: Options) -> State:
        return State(
            bids=NO_BIDS,
            unspent=NO_CARDS,
            set_aside=(),
            piles=NO_CARDS,
            prize=(),
            turned_up=0,
            stack=(),
            deals=0,
            scores=(0, 0, 0),
            target=int(options["target"]),
            joker=str(options["joker"]),
            tie_points=str(options["tie_points"]),
        )

    def waiting(self, state: State) -> tuple[int, ...]:
        if not state.prize:
            return ()
        return tuple(seat for seat, bid in enumerate(state.bids) if bid == NO_BID)

    def legal(self, state: State, seat: int) -> list[Move]:
        return [{"type": "bid", **cards.bid_of(r)} for r in cards.ranks_in(state.unspent[seat])]

    def count_legal(self, state: State, seat: int) -> int:
        hand = state.unspent[seat]
        return len(hand) + ("A" in hand)

    def draw(self, state: State, rng: Random) -> Event:
        return {"type": "deal", "prizes": rng.sample(PRIZES, len(PRIZES))}

    def apply(self, state: State, event: Event) -> State:
        return tricks.apply(state, event)

    def is_over(self, state: State) -> bool:
        return tricks.is_won(state)

    def scores(self, state: State) -> list[int]:
        return list(state.scores)

    def hands(self, state: State) -> list[list[str]]:
        return [_hand(state, seat) for seat in range(3)]

    def face_down(self, state: State) -> list[str]:
        return list(state.stack[state.turned_up :])

    def view(self, state: State, seat: int | None) -> View:
        own_bid = NO_BID if seat is None else state.bids[seat]
        seen = state.stack[: state.turned_up]
        return {
            "seat": seat,
            "hand": None if seat is None else _hand(state, seat),
            "bid": None if own_bid == NO_BID else cards.bid_of(own_bid),
            "deal": max(state.deals - 1, 0),
            "prize": list(state.prize),
            "unseen": [card for card in PRIZES if card not in seen],
            "unspent": [list(hand) for hand in state.unspent],
            "sealed": [bid != NO_BID for bid in state.bids],
            "set_aside": list(state.set_aside),
            "piles": [list(pile) for pile in state.piles],
            "joker_copies": tricks.joker_copies(state),
            "points": tricks.points(state),
            "scores": list(state.scores),
            "target": state.target,
            "joker": state.joker,
            "tie_points": state.tie_points,
        }

    def redact(self, event: Event, seat: int | None) -> Event:
        if event["type"] == "deal":
            return {"type": "deal"}
        return event if event["seat"] == seat else {"type": "bid", "seat": event["seat"]}

    def uncovered(self, before: State, event: Event, after: State) -> Event:
        if event["type"] == "deal":
            return {"next_prize": list(after.prize)}
        if after.bids != NO_BIDS:
            return {}
        bids = with_item(before.bids, event["seat"], cards.rank_of(event))
        taker = cards.taker_of(bids)
        settled = after.prize != before.prize
        told: Event = {
            "trick": {
                "prize": list(before.prize),
                "bids": [cards.bid_of(rank) for rank in bids],
                "taker": taker,
                "discarded": settled and taker is None,
            }
        }
        if not after.prize:
            points = tricks.points(after)
            added = cards.scored(points, after.tie_points)
            told["scoring"] = {"points": points, "added": added, "scores": list(after.scores)}
        elif settled:
            told["next_prize"] = list(after.prize)
        return told

    def parse_match_orders(self, raw: Mapping[str, Any], state: State) -> Orders:
        return plans.parse(raw, state)

    def follow_orders(
        self, view: Mapping[str, Any], moves: list[Move], orders: Orders
    ) -> Move | None:
        return plans.follow(view, moves, orders)


def _hand(state: State, seat: int) -> list[str]:
    sealed = CARD_OF_RANK.get(state.bids[seat])
    return [card for card in state.unspent[seat] if card != sealed]
