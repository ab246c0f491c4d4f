"""Finds the names that a message may mention. A name can hold spaces, so each ending is tried."""

import re
import unicodedata
from collections.abc import Container

from games.names import MAX_NAME_LENGTH, name_key

# A keyboard for Chinese or Japanese types the second.
AT = "[@\N{FULLWIDTH COMMERCIAL AT}]"
# These put no space between a name and the next word.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")

Mention = dict[str, slice]
"""The keys of the names that one @ may begin, shortest first, with where each is in the text."""


def mentions_in(text: str) -> list[Mention]:
    found = []
    for at in re.finditer(AT, text):
        # Not in the middle of a word, as an email address has it.
        if at.start() and _is_of_a_spaced_word(text[at.start() - 1]):
            continue
        rest = text[at.end() :].partition("\n")[0][: MAX_NAME_LENGTH + 1] + " "
        mention: Mention = {}
        for end in range(1, len(rest)):
            if not _goes_on(rest[end - 1], rest[end]):
                mention.setdefault(name_key(rest[:end]), slice(at.end(), at.end() + end))
        found.append(mention)
    return found


def _goes_on(last: str, following: str) -> bool:
    if unicodedata.category(following).startswith("M"):
        return True
    return _is_of_a_spaced_word(following) and not _is_unspaced(last)


def _is_of_a_spaced_word(character: str) -> bool:
    return (character.isalnum() or character == "_") and not _is_unspaced(character)


def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED)


def meant_by(mention: Mention, keys: Container[str]) -> str | None:
    """Picks the longest name that fits."""
    return next((key for key in reversed(mention) if key in keys), None)


def renamed(text: str, old_key: str, new_name: str, other_keys: set[str]) -> str:
    """Replaces each mention of one name, but not of another that begins with it."""
    parts, done = [], 0
    for mention in mentions_in(text):
        if meant_by(mention, {old_key, *other_keys}) == old_key and mention[old_key].start > done:
            parts += [text[done : mention[old_key].start], new_name]
            done = mention[old_key].stop
    return "".join([*parts, text[done:]])
