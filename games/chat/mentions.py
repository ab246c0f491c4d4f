"""Finds the names that a message may mention. A name can hold spaces, so each ending is tried."""

import re

from games.names import MAX_NAME_LENGTH, name_key

# Not in the middle of a word, as an email address has it.
_AT = re.compile(r"(?<!\w)@")


def mentioned_keys(text: str) -> list[list[str]]:
    """For each @, returns the keys of the names that it may begin, longest first."""
    found = []
    for at in _AT.finditer(text):
        rest = text[at.end() :].partition("\n")[0][: MAX_NAME_LENGTH + 1] + " "
        ends = [n for n in range(1, len(rest)) if not (rest[n].isalnum() or rest[n] == "_")]
        found.append([name_key(rest[:end]) for end in reversed(ends)])
    return found
