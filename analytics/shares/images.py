"""A shared board as an SVG picture."""

import unicodedata
from itertools import accumulate

from django.template.loader import render_to_string

from analytics.shares.selectors import Board

MOST_ROWS = 20
HEAD, ROW, FOOT = 104, 32, 52
# In narrow letters. SVG neither wraps text nor shortens it.
ROOM_FOR_A_NAME, ROOM_FOR_THE_CLUB, ROOM_FOR_THE_TITLE = 26, 32, 48


def image_of(board: Board) -> str:
    foot = HEAD + ROW * max(len(board.rows), 1)
    context = {
        "board": board,
        "club": _shortened(board.club, ROOM_FOR_THE_CLUB),
        "title": _shortened(board.title, ROOM_FOR_THE_TITLE),
        "rows": [
            (HEAD + ROW * n, row, _shortened(row.player, ROOM_FOR_A_NAME))
            for n, row in enumerate(board.rows)
        ],
        "height": foot + FOOT,
        "foot": foot,
    }
    return render_to_string("shares/board.svg", context)


def _shortened(text: str, room: int) -> str:
    """In the middle, since two long names may differ only at their ends."""
    if _fitting(text, room) == len(text):
        return text
    start, end = _fitting(text, 0.6 * room - 2), _fitting(text[::-1], 0.4 * room)
    return f"{text[:start].rstrip()}…{text[-end:].lstrip()}"


def _fitting(text: str, room: float) -> int:
    return sum(used <= room for used in accumulate(map(_width, text)))


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW":
        return 1.8
    return 1.4 if letter.isupper() or letter in "mw" else 1
