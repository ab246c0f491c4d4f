"""Scores, places and names, as people type them in a cell."""

import re

from games.errors import Malformed
from games.history.formats.results.plays import letters
from games.rules.record import SCORES

BLANKS = ("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "dnp", "null", "nan")
PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
YES = ("1", "y", "yes", "true", "x", "w", "win", "won", "winner", "✓", "✔")
NO = ("0", "n", "no", "false", "l", "loss", "lost")

# 1.000 may be one or a thousand.
_TERM = r"(?!\d[.,]000(?!\d))\d{1,7}(?:[.,]0{1,9})?"
_SUM = re.compile(rf"=?[+-]?{_TERM}(?: ?[+-] ?{_TERM}){{0,200}}")
_PLACE = re.compile(r"(?:t|tied|joint|place|rank|no)?(\d{1,2})(?:st|nd|rd|th)?(?:place)?")
_BETWEEN_NAMES = re.compile(r"[/&,;]| and | \+ ")


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


def score(cell: str) -> int | None:
    if is_blank(cell):
        return None
    text = cell.replace("\N{MINUS SIGN}", "-").removeprefix("'")
    if re.fullmatch(r"-?\d\.?\d{0,9}[eE]\+?0?\d", text):
        text = str(float(text))
    if _SUM.fullmatch(text):
        terms = re.findall(r"([+-]?\d+)(?:[.,]0+)?", text.replace(" ", ""))
        if (total := sum(map(int, terms))) in SCORES:
            return total
    raise Malformed(f"“{cell[:40]}” is not a score: write a whole number, or leave it empty.")


def as_place(text: str) -> int | None:
    """The place in a heading or a cell, such as Winner, First or 2nd place."""
    word = letters(re.sub(r"[.,]0+$", "", text))
    if re.search(r"\d\W+\d|^-", text) and not re.fullmatch(r"\d+[.,]0+", text):
        return None
    if found := _PLACE.fullmatch(word):
        return int(found[1])
    named = {"winner": 1, "winners": 1, "wonby": 1, "runnerup": 2, "runnersup": 2}
    named |= {each: place for place, each in enumerate(PLACE_WORDS, start=1)}
    return named.get(word.removesuffix("place"))


def place(cell: str) -> int | None:
    """Reads a cell as a place. A 0 is how some programs say that there is none."""
    if is_blank(cell):
        return None
    if (found := as_place(cell)) is None:
        raise Malformed(f"“{cell[:40]}” is not a place: write a number from 1, or leave it empty.")
    return found or None


def won(cell: str) -> bool:
    if not is_blank(cell) and cell.lower() not in YES + NO:
        raise Malformed(f"“{cell[:40]}” does not say whether they won: write yes or no.")
    return cell.lower() in YES


def name(cell: str) -> str:
    """Reads a cell as a name, without the apostrophes that kept it from being a formula."""
    return re.sub(r"(^|;)'(?= ?[=+@-])", r"\1", cell)


def names(cell: str) -> list[str]:
    if not any(map(str.isalpha, cell)) and is_blank(cell):
        return []
    if cell.lower() == "n/a":
        return []
    return [name(each.strip()) for each in _BETWEEN_NAMES.split(cell) if each.strip()]
