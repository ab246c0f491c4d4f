MIDDLE_CARD = 7


def swap_a_low_card(view, moves, rng):
    return {"type": "swap" if view["card"] < MIDDLE_CARD else "stick"}
