"""Jazzy Gops as a daily deal: one deal, whose tricks are compared prize by prize."""

from games.jazzy_gops.cards import name_of_prize
from games.jazzy_gops.tricks import State
from games.rules.package import Duplicate


def _position(state: State) -> object:
    """It leaves out the sealed bids. A day's draws are stored under it, so it must not change."""
    if not state.prize:
        return [state.deals]
    return [state.deals, state.turned_up, state.unspent, state.set_aside, state.piles]


def _subject(state: State) -> str:
    ties = {0: "", 1: ", after a tie"}.get(tied := len(state.set_aside), f", after {tied} ties")
    deal = f" of deal {state.deals}" * (state.deals > 1)
    return f"For {name_of_prize(state.prize)}{deal}{ties}"


DUPLICATE = Duplicate(options={"target": 1}, position=_position, subject=_subject)
