"""Finds names that would pass for others, by Unicode's table of confusables (UTS 39)."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

from games.errors import Malformed
from games.names import BOT_NAMES, BOT_PREFIX, FORMER_PLAYER, OPEN_SEAT, display_name, name_key

# What Cardclub writes where a person's name could stand.
_LABELS = (*BOT_NAMES, *map(display_name, BOT_NAMES), OPEN_SEAT, "The operator")
_LEFT_TO_RIGHT_MARK = "\u200e"


def skeletons(name: str) -> tuple[str, str]:
    """Two names look alike if they share one of these: as it is written, and in lower case.

    Both are needed, since a capital I looks like an l, but is the same letter as an i.
    """
    return _skeleton(name_key(_skeleton(name))), _skeleton(name_key(name))


def require_no_disguise(name: str) -> None:
    """Refuses a name for an account that would pass for a bot, a guest or a closed account."""
    if any(unicodedata.category(character) == "Cn" for character in name):
        raise Malformed("That name has a character that this server does not know.")
    for look in skeletons(name):
        if look.startswith(_look(BOT_PREFIX)) or _is_label(look):
            raise Malformed(f"“{name}” looks like a name that Cardclub uses: choose another.")
        if _squeezed(look).startswith(_squeezed(_look(FORMER_PLAYER))):
            raise Malformed(f"“{name}” looks like a closed account’s name: choose another.")
        if re.search(rf"[(\[{{] ?{_look('guest')} ?[)\]}}]", look):
            raise Malformed(f"“{name}” looks like a guest’s name: leave out “(guest)”.")


def _is_label(look: str) -> bool:
    """A bot that sits twice is numbered, and a 1 looks like an l."""
    labels = "|".join(_squeezed(_look(label)) for label in _LABELS)
    return re.fullmatch(rf"({labels})[\d{_look('1')}]?", _squeezed(look)) is not None


def _squeezed(look: str) -> str:
    return "".join(filter(str.isalnum, look))


def _look(label: str) -> str:
    return _skeleton(name_key(label))


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Maps each character to the one text that stands for all that look like it.

    The library lists each pair both ways round, so that text is the one with the most entries.
    """
    alike = {
        text.strip(_LEFT_TO_RIGHT_MARK): [each["c"].strip(_LEFT_TO_RIGHT_MARK) for each in entries]
        for text, entries in load("confusables.json").items()
    }
    return {
        ord(text): max(text, *others, key=lambda each: (len(alike[each]), len(each), each))
        for text, others in alike.items()
        if len(text) == 1
    }
