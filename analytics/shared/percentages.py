"""Chances, as the coach writes them."""


def percent(chance: float, decimals: int = 0) -> str:
    """Never rounded to a certainty."""
    least = 0.01 / 10**decimals
    if 0 < round(min(chance, 1 - chance), 6) < least:
        return f"under {least:.{decimals}%}" if chance < least else f"over {1 - least:.{decimals}%}"
    return f"{abs(chance):.{decimals}%}"


def both(first: float, second: float) -> tuple[str, str]:
    """With a decimal where whole numbers would hide or overstate the gap."""
    decimals = int(abs(first - second) < 0.02)
    return percent(first, decimals), percent(second, decimals)
