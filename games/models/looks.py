"""How a player is told from the others at a glance: a colour, and a mark on it."""

from typing import NamedTuple, Self
from zlib import crc32

# Each shows on a light page, a dark page and the felt, and carries a white mark.
COLOURS = {
    "red": "#d9453a",
    "orange": "#c96a11",
    "gold": "#a68500",
    "green": "#2e9459",
    "teal": "#12919e",
    "blue": "#3d7fe0",
    "purple": "#9a62d9",
    "pink": "#d44d99",
}
# With what a page calls each. Plotly has a symbol by each key, so a chart can show the same.
MARKS = {
    "circle": "Dot",
    "square": "Square",
    "diamond": "Diamond",
    "triangle-up": "Peak",
    "triangle-down": "Wedge",
    "star": "Star",
    "cross": "Plus",
    "x": "Cross",
    "pentagon": "Pentagon",
    "hourglass": "Hourglass",
    "bowtie": "Bow tie",
    "star-diamond": "Sparkle",
}


class Look(NamedTuple):
    colour: str
    mark: str

    @classmethod
    def drawn_for(cls, name_key: str) -> Self:
        """Of someone who has not chosen. It goes by name, so it is the same after an import."""
        colour, mark = divmod(crc32(name_key.encode()), len(MARKS))
        return cls(list(COLOURS)[colour % len(COLOURS)], list(MARKS)[mark])

    @property
    def hex(self) -> str:
        return COLOURS[self.colour]
