"""What only the pages of Jazzy Gops need."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.jazzy_gops import cards
from games.matches.selectors.boards import Board
from games.templatetags.cardclub import as_json
from games.templatetags.pieces import SUITS

register = template.Library()

register.filter("card_name", cards.name_of)
register.filter("prize_name", cards.name_of_prize)
register.filter("bid_name", cards.name_of_bid)


@register.filter
def bid_names(bids: Iterable[Mapping[str, Any]]) -> str:
    return ", ".join(map(cards.name_of_bid, bids))


@register.filter
def suit(seat: int) -> str:
    return list(SUITS)[seat]


@register.filter
def short(card: str) -> str:
    return "★" if card == cards.JOKER else card


@register.filter
def to_come(board: Board) -> list[str]:
    """While a settled trick is on show, the next prize has not been seen either."""
    state, trick = board.state, board.marks.get("open")
    following = state["prize"] if trick and trick.prize != state["prize"] else []
    if not state["prize"]:
        return []
    if board.face_down:
        return [*following, *board.face_down]
    return sorted([*following, *state["unseen"]], key=cards.ORDER.__getitem__)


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
    return {"ranks": tuple(ranks), "bids": bids, "repeated": repeated}


@register.simple_tag
def bid_options(ranks: tuple[int, ...], chosen: Mapping[str, Any] | None) -> SafeString:
    return _options(ranks, cards.rank_of(chosen) if chosen else None)


# A plan has the same list for up to fourteen prizes, which took a fifth of its page's time.
@lru_cache(maxsize=32)
def _options(ranks: tuple[int, ...], chosen: int | None) -> SafeString:
    bids = {rank: cards.bid_of(rank) for rank in ranks}
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        (
            (as_json(bid), " selected" * (rank == chosen), cards.name_of_bid(bid))
            for rank, bid in bids.items()
        ),
    )
