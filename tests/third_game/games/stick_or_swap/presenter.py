from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.rules.presenter import Look, Marks, Presenter, Scene, Sketch, View
from games.rules.protocol import Event, Move
from games.rules.words import counted


class StickOrSwapPresenter(Presenter):
    def game_scenes(self, event: Event, look: Look) -> Iterator[Scene]:
        if (kind := event["type"]) == "deal":
            yield Scene(kind, "The cards were dealt.", 0, self.marks, title="The deal")
        else:
            seat = event["seat"]
            text = f"{self.subject(seat)} chose to {kind}."
            yield Scene(kind, text, 1.5, self.marks, seat, f"Turn {seat + 1}")

    @staticmethod
    def name_move(move: Move) -> str:
        return str(move["type"]).capitalize()

    @staticmethod
    def sketch(view):
        return Sketch([])

    def describe(self, view: View) -> Iterator[str]:
        yield f"You hold the {view['card']}." if view["card"] else "Each holds one card."

    def summarise(self, scenes: Sequence[Scene], before: View, after: View) -> str:
        return f"{counted(after['moved'] - before['moved'], 'turn')} went by."

    def lay_out(self, seat: int, view: View, own: View | None, marks: Marks) -> Mapping[str, Any]:
        return {"card": own and own["card"]}
