"""Changed copies of tuples, of which the games build their states."""

from typing import TypeVar

T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], *unwanted: T) -> tuple[T, ...]:
    """The items less one copy of each unwanted one."""
    rest = list(items)
    for item in unwanted:
        rest.remove(item)
    return tuple(rest)
