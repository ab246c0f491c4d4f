"""Names that may be one person's: a slip, a first name, or a fuller form."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from games.names import name_key, unaccented

LIKENESS = 0.75
# Each new name is compared with each known one, so in a large club only some of them are.
MAX_COMPARISONS = 200_000


def near_matches(names: Collection[str], known: Iterable[str]) -> dict[str, str]:
    """Maps each name to a known one that is much like it, if there is one."""
    plain = {_plain(each): each for each in known}
    by_first_name = {key.split()[0]: each for key, each in reversed(plain.items())}
    found, compared = {}, list(plain)[: MAX_COMPARISONS // max(len(names), 1)]
    for name in names:
        key = _plain(name)
        close = [plain[each] for each in get_close_matches(key, compared, 1, LIKENESS)]
        if like := next(iter(close), by_first_name.get(key) or plain.get(key.split()[0])):
            found[name] = like
    return found


@lru_cache(maxsize=10_000)
def are_alike(one: str, other: str) -> bool:
    return bool(near_matches([one], [other]))


def _plain(name: str) -> str:
    return unaccented(name_key(name)).strip() or name
