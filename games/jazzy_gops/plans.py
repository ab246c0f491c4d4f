"""A plan: a player's bids for one deal, given ahead, by prize."""

from collections.abc import Mapping
from typing import Any

from games.errors import Code, Malformed, Refusal
from games.jazzy_gops.cards import PRIZES, parse_bid
from games.jazzy_gops.tricks import State
from games.rules.protocol import Move, Orders

LAST_DEAL = 1_000_000


def parse(raw: Mapping[str, Any], state: State) -> Orders:
    if "plan" not in raw and "deal" not in raw:
        return {}
    current = max(state.deals - 1, 0)
    plan, deal = raw.get("plan"), raw.get("deal")
    if "plan" in raw and plan in (None, {}) and deal is None:
        return {"plan": {}, "deal": current}
    if type(deal) is not int or not 0 <= deal <= LAST_DEAL:
        raise Malformed(
            f"A plan needs the deal that it is for. Deals count from 0: this is {current}."
        )
    if "plan" not in raw or not isinstance(plan, dict | None):
        raise Malformed('A plan is an object from prize to bid, such as {"10": {"card": "K"}}.')
    bids = {prize: _planned_bid(prize, bid) for prize, bid in (plan or {}).items()}
    if deal < state.deals - bool(state.prize):
        raise Refusal(Code.DEAL_OVER, "That plan is for a deal that is over, so it was not saved.")
    return {"plan": bids, "deal": deal}


def _planned_bid(prize: str, raw: object) -> dict[str, str]:
    if prize not in PRIZES:
        raise Malformed('The prizes of a plan are "A", "2" to "10", "J", "Q", "K" and "JOKER".')
    if not isinstance(raw, dict):
        raise Malformed(f'The bid for {prize} must be an object, such as {{"card": "K"}}.')
    bid = parse_bid(raw)
    if (bid["card"] == "A") != ("ace" in bid):
        raise Malformed(f"In the bid for {prize}: an Ace, and only an Ace, is called high or low.")
    return bid


def follow(view: Mapping[str, Any], moves: list[Move], orders: Orders) -> Move | None:
    if orders.get("deal") != view["deal"]:
        return None
    # The Joker comes before the diamond that it rides with.
    move = {"type": "bid", **orders["plan"].get(view["prize"][0], {})}
    return move if move in moves else None
