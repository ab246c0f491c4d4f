"""What only the pages of Jazzy Gops need."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import template

from games.rules.jazzy_gops import cards
from games.templatetags.pieces import SUITS

register = template.Library()

register.filter("card_name", cards.name_of)
register.filter("prize_name", cards.name_of_prize)
register.filter("bid_name", cards.name_of_bid)


@register.filter
def suit(seat: int) -> str:
    return list(SUITS)[seat]


@register.filter
def short(card: str) -> str:
    return "★" if card == cards.JOKER else card


@register.simple_tag
def plan_of(orders: Mapping[str, Any], state: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the bids that a plan can name, and those in the stored one that can be made."""
    ranks = sorted(cards.ranks_in([*state["hand"], *state["set_aside"]]))
    choices = [cards.bid_of(rank) for rank in ranks]
    stored = orders["plan"] if orders.get("deal") == state["deal"] else {}
    bids = {prize: stored[prize] for prize in state["unseen"] if stored.get(prize) in choices}
    prizes_by_card = defaultdict(list)
    for prize, bid in bids.items():
        prizes_by_card[bid["card"]].append(prize)
    repeated = [prize for prizes in prizes_by_card.values() if len(prizes) > 1 for prize in prizes]
    return {"choices": choices, "bids": bids, "repeated": repeated}
