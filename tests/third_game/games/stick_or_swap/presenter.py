from games.rules.presenter import Presenter, Scene
from games.rules.words import counted


class StickOrSwapPresenter(Presenter):
    def game_scenes(self, event, look):
        kind, seat = event["type"], event.get("seat")
        if kind == "deal":
            yield Scene(kind, "The cards were dealt.", 0, self.marks, title="The deal")
        else:
            text = f"{self.subject(seat)} chose to {kind}."
            yield Scene(kind, text, 1.5, self.marks, seat, f"Turn {seat + 1}")

    def summarise(self, scenes, before, after):
        return f"{counted(after['moved'] - before['moved'], 'turn')} went by."

    def lay_out(self, seat, view, own, marks):
        return {"card": own and own["card"]}
