"""Scores, places and names, as people type them in a cell."""

import re
from collections.abc import Callable, Container, Sequence
from decimal import Decimal
from functools import lru_cache

from games.errors import Malformed
from games.history.formats.results.plays import letters
from games.history.formats.results.ranking import Score
from games.history.formats.results.spreadsheets.sheets import UNSAVED
from games.names import name_key
from games.rules.record import SCORES

BLANKS = ("", "n/a", "na", "#n/a", "dnp", "absent", "null", "nan")
DASHES = "-\N{EN DASH}\N{EM DASH}"
PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
YES = ("1", "y", "yes", "true", "x", "w", "win", "won", "winner", "✓", "✔")
NO = ("0", "n", "no", "false", "l", "loss", "lose", "lost", "loser")
WORDS_FOR_WINNING = ("w", "win", "won", "winner", "l", "loss", "lose", "lost", "loser")
DITTOS = ('"', "''", "\u3003", "ditto")
_NOBODY = re.compile(
    r"x|0|\?+|(?i:no ?(?:body|one|winner|result|game)|none|unfinished|abandoned|cancell?ed|void"
    r"|not (?:finished|played)|unknown|tb[cd]|dnf)\.?"
)
_NOT_JUST_A_NAME = re.compile(
    r"^=|^\d+ (?:guest|other|more)|[*?]$|\b(?:x\d|etc\.?|else|the rest|others)$"
    r"|\((?:resigned|retired|quit|left|late|dnf|joint|equal|won|winner|lost)\)$",
    re.I,
)
EVERYONE = ("all", "both", "everyone", "everybody", "shared", "split", "level", "")

# 1.024 may be about one, or about a thousand.
_TERM = r"(?![1-9][.,]\d{3}(?!\d))\d{1,7}(?:[.,]\d{1,17})?"
# An app's keypad can leave a last sign with nothing after it.
_SUM = re.compile(rf"=?[+-]?{_TERM}(?: ?[+-] ?{_TERM}){{0,200}}(?: ?[+=-])?")
_UNIT = re.compile(r" ?(?:pts?\.?|points?|cards?(?: left)?|left)$", re.I)
_PLACE = re.compile(r"(?:t|tied|joint|place|rank|no)?(\d{1,2})(?:st|nd|rd|th)?(?:place)?")
_DRAW = re.compile(
    r"[(\[]?\b(?:(?:an? )?(?:drawn?|tied?)(?: game| between)?|dead heat|stalemate)\b[)\]:.!]*", re.I
)
# Not inside brackets, where a score may stand, nor at a decimal comma.
_BETWEEN_NAMES = re.compile(
    r"(?:[/&;|]|(?<!\d),|,(?!\d)| (?:and|vs?\.?) "
    r"|(?<=[\w)\].]) ?\+ ?(?=[^\W\d])| \+ | = (?=[^\W\d]))"
    r"(?![^()]{0,40}\))",
    re.I,
)
_MARKED_SCORE = re.compile(r"(.+?) ?(?:[(\[](.+)[)\]]|(?:[:=]| [-\u2013] ) ?(.+))")
_BARE_SCORE = re.compile(r"(.+?) (-?\d.*)")
_SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|REF!|VALUE!|NUM!|NULL!|NAME\?)")
MAX_NAME_WITH_SCORE = 100


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS or not cell.strip(DASHES)


def require_value(cell: str) -> None:
    """Refuses what a spreadsheet left in the place of a value, which could pass for a name."""
    if cell.startswith(UNSAVED) and not fits(score, cell):
        raise Malformed(
            f"“{cell[1:41]}” is a formula with no saved value: open the workbook in a "
            "spreadsheet program, and save it again."
        )
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Malformed(f"“{cell}” is a spreadsheet's error: put the value in its place.")


def fits(read: Callable[[str], object], cell: str) -> bool:
    try:
        read(cell)
    except Malformed:
        return False
    return True


@lru_cache(maxsize=4096)
def score(cell: str) -> Score | None:
    if is_blank(cell):
        return None
    text = _UNIT.sub("", cell.replace("\N{MINUS SIGN}", "-").lstrip(f"'{UNSAVED}"))
    if re.fullmatch(r"-?\d\.?\d{0,9}[eE]\+?0?\d", text):
        text = str(float(text))
    if _SUM.fullmatch(text):
        terms = re.findall(r"[+-]?[\d.]+", text.replace(" ", "").replace(",", "."))
        if SCORES[0] <= (total := sum(map(Decimal, terms))) <= SCORES[-1]:
            return total
    if re.fullmatch(r"[1-9][.,]\d{3}", text):
        raise Malformed(f"“{cell}” may be a decimal or thousands: write it another way.")
    raise Malformed(f"“{cell[:40]}” is not a score: write a number, or leave it empty.")


def is_score(cell: str) -> bool:
    return not is_blank(cell) and fits(score, cell)


def numbers_in(row: Sequence[str], columns: Container[int]) -> dict[int, Score]:
    """Reads those of these columns that hold a score."""
    filled = ((index, cell) for index, cell in enumerate(row) if cell and index in columns)
    return {index: score(cell) or 0 for index, cell in filled if is_score(cell)}


def as_place(text: str) -> int | None:
    """The place in a heading or a cell, such as Winner, First or 2nd place."""
    word = letters(re.sub(r"[.,]0+$", "", text))
    if re.search(r"\d\W+\d|^-", text) and not re.fullmatch(r"\d+[.,]0+", text):
        return None
    if found := _PLACE.fullmatch(word):
        return int(found[1])
    named = {"winner": 1, "runnerup": 2, "runnersup": 2, "gold": 1, "silver": 2, "bronze": 3}
    named |= {each: place for place, each in enumerate(PLACE_WORDS, start=1)}
    return named.get(word.removesuffix("place"))


def is_place(cell: str) -> bool:
    return fits(place, cell) and place(cell) is not None


def place(cell: str) -> float | None:
    """Reads a cell as a place. A 0 is how some programs say that there is none."""
    if is_blank(cell):
        return None
    if half := re.fullmatch(r"(\d\d?)[.,]50*", cell):
        return int(half[1]) + 0.5
    if (found := as_place(cell)) is None:
        raise Malformed(f"“{cell[:40]}” is not a place: write a number from 1, or leave it empty.")
    return found or None


def won(cell: str) -> bool:
    """Those who drew each won."""
    if _DRAW.fullmatch(cell):
        return True
    if not is_blank(cell) and cell.lower() not in YES + NO:
        raise Malformed(f"“{cell[:40]}” does not say whether they won: write yes or no.")
    return cell.lower() in YES


def is_yes_or_no(cell: str) -> bool:
    return fits(won, cell)


def without_draw(cell: str) -> str:
    """Leaves the names of "Tie: Ada & Bo"."""
    rest = _DRAW.sub("", cell).strip(f" ,:{DASHES}")
    return re.sub(r"^\((.*)\)$", r"\1", rest) if _DRAW.search(cell) else cell


def is_draw(cell: str) -> bool:
    """Says whether a winner's cell says that the play was drawn, and names nobody."""
    rest = without_draw(cell)
    return cell == "=" or (bool(letters(cell)) and letters(rest) in EVERYONE)


def names_nobody(cell: str) -> bool:
    return _NOBODY.fullmatch(cell) is not None


def require_plain_name(text: str) -> None:
    """Refuses the likes of "Bo (tie)", "Ada*" and "everyone else", which would become guests."""
    if without_draw(text) not in (text, ""):
        raise Malformed(f"“{text[:40]}” marks a tie: put those who tied in one cell.")
    if _NOT_JUST_A_NAME.search(text) or text.lower() in DITTOS:
        raise Malformed(f"“{text[:40]}” is more than a name: write each player's name alone.")


def name(cell: str) -> str:
    """Reads a cell as a name, without the apostrophes that kept it from being a formula."""
    return re.sub(r"(^|;)'(?= ?[=+@-])", r"\1", cell)


def names(cell: str, known: Container[str] = ()) -> list[str]:
    """Splits a list of names. One whose key is ``known`` is kept whole."""
    if name_key(name(cell)) in known:
        return [name(cell)]
    if is_blank(cell) and cell.lower() not in ("na", "nan"):
        return []
    pieces = (each.strip() for each in _BETWEEN_NAMES.split(cell))
    return [name(piece) for piece in pieces if piece]


def name_and_score(text: str, *, is_bare: bool) -> tuple[str, Score | None]:
    """Reads "Ada (104)" or "Ada: 104", and "Ada 104" too if scores may stand bare."""
    for pattern in (_MARKED_SCORE, _BARE_SCORE)[: 1 + is_bare]:
        found = len(text) <= MAX_NAME_WITH_SCORE and pattern.fullmatch(text)
        if found and fits(score, number := found[found.lastindex or 0]):
            return found[1], score(number)
    return text, None


def name_keys(cell: str) -> set[str]:
    cell = re.sub(" (?:won|wins)$", "", cell)
    return {name_key(name_and_score(each, is_bare=True)[0]) for each in names(cell)}
