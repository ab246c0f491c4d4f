"""Why one move of Gazump beats the other, in a player's words."""

from collections.abc import Mapping
from typing import Any

from games.rules.protocol import Move
from games.rules.words import listed

# Of the 36, for a total.
RARE_ROLLS = 3


def why(view: Mapping[str, Any], best: Move, other: Move) -> str:
    total, pair = sum(view["dice"]), listed(sorted(view["dice"]))
    rolls = 6 - abs(total - 7)
    is_rare = rolls <= RARE_ROLLS
    comes_up = f"comes up on {'only ' * is_rare}{rolls} roll{'s' * (rolls > 1)} in 36"
    sheds = len(best.get("cards", ())) + (best["type"] == "gazump")
    if sheds == len(view["hand"]):
        move = f"Playing the {listed(best['cards'])}" if best["type"] == "play" else "The GAZUMP"
        return f"{move} empties your hand, and wins."
    match best["type"], other["type"], sheds:
        case "gazump", _, _:
            return (
                f"The GAZUMP sheds your 1 and keeps the {total} down. Picking up leaves you with "
                "two cards more, and a 1 is hard to get rid of in any other way."
            )
        case "pick_up", _, _:
            risk = "" if is_rare else f" The {total} {comes_up}, so it is soon played or hit again."
            return f"Your 1 is worth two cards more in hand: it can stop a later pick-up.{risk}"
        case "pass", _, _:
            return (
                "A 1 in your hand can stop a pick-up, and goes down as it does so. Here that is "
                f"worth more than shedding the {pair} now."
            )
        case _, "pass", _:
            return (
                f"Playing the {pair} sheds two cards. No total plays a 1, so this may be your best "
                "chance to get rid of it."
            )
        case _, _, 2:
            return f"Playing the {pair} sheds two cards, and the {total} only one."
        case _:
            hard = f": a total of {total} {comes_up}" if is_rare else ""
            return f"The {total} is only one card, but the hand that it leaves does better{hard}."
