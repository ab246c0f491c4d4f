"""Small pieces of English that the games' sentences share."""

from collections.abc import Iterable


def _joined(items: Iterable[object], conjunction: str) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def listed(items: Iterable[object]) -> str:
    return _joined(items, "and")


def either(items: Iterable[object]) -> str:
    return _joined(items, "or")


def a(card: object) -> str:
    """A card with its article: a 7, an 8, an Ace."""
    return f"an {card}" if str(card) in ("8", "11", "Ace") else f"a {card}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
