"""Why one move of Gazump beats the other, in a player's words."""

from collections.abc import Mapping
from typing import Any

from games.rules.protocol import Move
from games.rules.words import listed


def why(view: Mapping[str, Any], best: Move, other: Move) -> str:
    total, pair = sum(view["dice"]), listed(sorted(view["dice"]))
    rolls = 6 - abs(total - 7)
    of_36 = f"{rolls} roll{'s' * (rolls > 1)} in 36"
    sheds = len(best.get("cards", ())) + (best["type"] == "gazump")
    if sheds == len(view["hand"]):
        move = "The GAZUMP" if sheds == 1 else f"Playing the {pair}"
        return f"{move} empties your hand, and wins."
    match best["type"], other["type"], sheds:
        case "gazump", _, _:
            return (
                f"The GAZUMP sheds your 1 and keeps the {total} down. Picking up leaves you with "
                "two cards more, and a 1 is hard to get rid of in any other way."
            )
        case "pick_up", _, _:
            return (
                f"The {total} comes up on {of_36}, so you can play it again, and on your table it "
                "would be hit again. Keep your 1 for a GAZUMP that does more."
            )
        case "pass", _, _:
            return (
                "Your 1 is worth more in your hand, where it can stop a pick-up and go down as it "
                f"does so. The {max(view['dice'])} can go later."
            )
        case _, "pass", _:
            return (
                f"Playing the {pair} sheds two cards. No total plays a 1, so this may be your best "
                "chance to get rid of it."
            )
        case _, _, 2:
            return f"Playing the {pair} sheds two cards, and the {total} only one."
        case _:
            return (
                f"The {total} sheds only one card, but it leaves a hand that is easier to finish: "
                f"it comes up on {of_36}, and the {pair} can go later."
            )
