"""Gazump as it is shown: each turn is a roll, and then why a card moved or none did."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from games.gazump.turns import FACES, GAZUMP_CARD, HAND_SIZE, holds_pair
from games.rules.presenter import Look, Marks, Presenter, Scene, Sketch, View
from games.rules.protocol import Event, Move
from games.rules.words import a, counted, listed

RULES = {
    "deal": "Take turns to roll. Play two cards that match the dice, or one for their total.",
    "pair": "A pair is two cards, one for each die. They go down together.",
    "total": "A card that matches the total goes down. With no choice, it is played for you.",
    "passed_on": "If the roller cannot play, the next player who holds the total plays it.",
    "pass": "A pair with a 1 is the one play you may refuse, since a 1 can GAZUMP later.",
    "pick_up": "If no hand has the total, a played card of that number goes back.",
    "gazump": "Playing a 1 saves a card from going back, and is one card fewer too.",
    "miss": "If no hand or table has the total, the dice just pass on.",
}


class Moved(NamedTuple):
    """The cards that the latest turn moved, and whether to the seat's "hand" or "table"."""

    seat: int
    to: str
    cards: list[int]


class Card(NamedTuple):
    face: int | None
    """None if it is face down."""
    has_moved: bool


class Total(NamedTuple):
    """What a total would do for a seat that rolled it."""

    value: int
    effect: str
    """One of plays, pair (only some dice for it play) and hurts, or empty."""


class GazumpPresenter(Presenter):
    _turn = 0
    _has_passed = False

    def game_scenes(self, event: Event, look: Look) -> Iterator[Scene]:
        if event["type"] == "deal":
            text = "Everyone was dealt six cards."
            yield Scene("deal", text, 0, self.marks, title="The deal", rule=RULES["deal"])
            return
        scene = self._roll(event) if event["type"] == "roll" else self._move(event)
        stage = look()["stage"]
        if event["is_timeout"]:
            scene = scene._replace(
                text=f"The server moved at random for {self.name(event['seat'])}. {scene.text}"
            )
        if stage == "over":
            scene = scene._replace(text=f"{scene.text} That was the last card!", seconds=2.6)
        yield scene
        if stage == "roll" and event["type"] in ("roll", "pass"):
            text = f"Nobody had {a(self._total)}, so no card moved."
            yield Scene("miss", text, 1.2, self.marks, event["seat"], rule=RULES["miss"])

    @property
    def _total(self) -> int:
        return sum(self.marks["roll"])

    def _roll(self, event: Event) -> Scene:
        seat, dice = event["seat"], event["dice"]
        self._turn, self._has_passed = self._turn + 1, False
        self.marks = {
            "roller": seat,
            "roll": dice,
            "dice": self.marks.get("dice", {}) | {seat: dice},
        }
        text = f"{self.subject(seat)} rolled {listed(dice)}."
        return Scene("roll", text, 1, self.marks, seat, f"Turn {self._turn}", sound="dice")

    def _move(self, event: Event) -> Scene:
        seat, kind = event["seat"], event["type"]
        theirs = "yours" if seat == self.you else "theirs"
        cards = event.get("cards") or [GAZUMP_CARD if kind == "gazump" else self._total]
        if kind == "pass":
            self._has_passed = True
            text = f"{self.subject(seat)} passed, to keep a 1."
            return Scene(kind, text, 1.6, self.marks, seat, rule=RULES[kind])
        if kind == "play":
            rule, text = self._play(seat, cards)
        elif kind == "pick_up":
            rule = kind
            text = f"Nobody held {a(self._total)}, so {self.name(seat)} picked {theirs} back up."
        else:
            rule = kind
            saved = f"{self.name(seat)} saved {theirs} with a 1"
            text = f"GAZUMP! Nobody held {a(self._total)}, but {saved}."
        moved = Moved(seat, "hand" if kind == "pick_up" else "table", cards)
        self.marks = {**self.marks, "moved": moved}
        seconds, sound = (2.8, "fanfare") if kind == "gazump" else (1.8, "card")
        return Scene(kind, text, seconds, self.marks, seat, rule=RULES[rule], sound=sound)

    def _play(self, seat: int, cards: Sequence[int]) -> tuple[str, str]:
        """Returns the rule that let the seat play, and the sentence."""
        roller = self.marks["roller"]
        if len(cards) == 2:
            return "pair", f"{self.subject(seat)} played the pair, {listed(cards)}."
        if seat == roller:
            return "total", f"{self.subject(seat)} played the total, {a(self._total)}."
        why = "did not play" if self._has_passed else f"could not play {self._total}"
        whom = "you, and you" if seat == self.you else f"{self.name(seat)}, who"
        return "passed_on", (
            f"{self.subject(roller)} {why}, so it came to {whom} played {a(self._total)}."
        )

    @staticmethod
    def name_move(move: Move) -> str:
        match move["type"]:
            case "roll":
                return "Roll the dice"
            case "play":
                return f"Play {listed(move['cards'])}"
            case "pass":
                return "Pass, keep the 1"
            case "pick_up":
                return f"Pick up the {move['card']}"
        return "GAZUMP with a 1"

    @staticmethod
    def sketch(view: View) -> Sketch:
        return Sketch(list(zip(map(len, view["tables"]), view["hand_sizes"], strict=True)))

    def describe(self, view: View) -> Iterator[str]:
        for seat in self.you_first(range(len(self.names))):
            hand = counted(view["hand_sizes"][seat], "card")
            if seat == self.you and view["hand"]:
                hand = listed(view["hand"])
            table = listed(view["tables"][seat] or ["nothing"])
            yield f"{self.subject(seat)}: {hand} in hand, {table} on the table."
        if view["stage"] in ("roller_plays", "other_plays", "hit"):
            total = sum(view["dice"])
            hit = f" Nobody holds {a(total)}, so one on a table is hit." * (view["stage"] == "hit")
            rolled = f"{self.subject(view['roller'])} rolled {listed(view['dice'])}"
            yield f"{rolled}, which makes {total}.{hit}"

    def summarise(self, scenes: Sequence[Scene], before: View, after: View) -> str:
        kinds, sizes = Counter(scene.kind for scene in scenes), after["hand_sizes"]
        gazumps = f", with {counted(kinds['gazump'], 'GAZUMP')}" if kinds["gazump"] else ""
        told = [f"{counted(kinds['roll'], 'turn')} went by{gazumps}."]
        if self.you is not None:
            had = HAND_SIZE if before["stage"] == "deal" else before["hand_sizes"][self.you]
            told.append(f"You had {counted(had, 'card')}, and now hold {sizes[self.you]}.")
        leaders = [seat for seat, size in enumerate(sizes) if size == min(sizes)]
        told.append(f"{self.subjects(leaders)} had the fewest cards after that: {min(sizes)}.")
        return " ".join(told)

    def lay_out(self, seat: int, view: View, own: View | None, marks: Marks) -> Mapping[str, Any]:
        moved = marks.get("moved")
        arrived = {moved.to: moved.cards} if moved and moved.seat == seat else {}
        hand = own["hand"] if own else [None] * view["hand_sizes"][seat]
        if "hand" in arrived and not own:
            # Everyone saw which card went back.
            hand = [*hand[1:], *arrived["hand"]]
        return {
            "hand": _marked(hand, arrived.get("hand", [])),
            "table": _marked(view["tables"][seat], arrived.get("table", [])),
            "dice": marks.get("dice", {}).get(seat),
            "is_roller": marks.get("roller") == seat,
            "prospects": prospects(own) if own and seat == self.you else None,
        }


def _marked(faces: Sequence[int | None], arrived: Sequence[int]) -> list[Card]:
    unmarked: Counter[int | None] = Counter(arrived)
    cards = []
    for face in faces:
        cards.append(Card(face, unmarked[face] > 0))
        unmarked[face] -= 1
    return cards


def prospects(own: View) -> dict[str, Any]:
    """Says what each total would do for a seat on its own roll, and on how many of the 36."""
    hand, tables = tuple(own["hand"]), own["tables"]
    # The roller's table is hit last, so the same card on another shields it.
    shielded = {card for seat, table in enumerate(tables) if seat != own["seat"] for card in table}
    exposed = set(tables[own["seat"]]) - shielded
    rolls = list(product(FACES, repeat=2))
    good = [roll for roll in rolls if sum(roll) in hand or holds_pair(hand, roll)]
    bad = [roll for roll in rolls if sum(roll) in exposed and roll not in good]
    effects = dict.fromkeys(map(sum, good), "pair") | dict.fromkeys(map(sum, bad), "hurts")
    effects |= dict.fromkeys(hand, "plays")
    return {
        "totals": [Total(value, effects.get(value, "")) for value in sorted(set(map(sum, rolls)))],
        "good": len(good),
        "bad": len(bad),
    }
