"""What the coach makes of one choice, in any game. The one definition of a mistake is here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analytics.shared.chances import Array
from games.errors import Malformed
from games.rules.position import PRESENCE_AFTER
from games.rules.protocol import Event, Move
from games.rules.record import Step

# The share of the stake that a loss must pass its error by. Smaller ones teach nothing.
LEAST_MISTAKE = 0.02
DECIMALS = 6


def is_a_choice(step: Step) -> bool:
    before, event, _ = step
    is_a_move = "seat" in event and event["type"] not in PRESENCE_AFTER
    return is_a_move and len(before.legal(event["seat"])) > 1


def name_of_seat(seat: int) -> str:
    """Stands for a name in a reason, since a name can change after the reason is stored."""
    return f"{{{seat}}}"


def with_names(choice: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """A hint or a decision, as it is sent."""
    options = [each | {"why": each["why"].format(*names)} for each in choice["options"]]
    return {**choice, "why": choice["why"].format(*names), "options": options}


def option_for(decision: Mapping[str, Any], move: object) -> dict[str, Any] | None:
    """What a decision says of a move that someone picks, or None if they pick nothing."""
    found = next((each for each in decision["options"] if each["move"] == move), None)
    if move is not None and found is None:
        raise Malformed("That move could not be made in this position.")
    return found


class Option(NamedTuple):
    move: Move
    chances: Array
    """By seat, as the seat that chooses can know them."""
    error: float
    """The 95% error of what it loses against the best option."""
    why: str
    """What speaks for the best option and against this one. Empty for the best."""
    share: float | None = None
    """How often the strong bot makes it, in a game that is played by mixing."""


@dataclass(frozen=True)
class Advice:
    seat: int
    options: Sequence[Option]
    """Every legal move, the best first."""
    expected: Array
    """Each seat's chance if this one plays as strong play does."""
    stake: float = 1
    """How much of a win is being played for. In a long match, one deal holds only a part."""

    def chance(self, option: Option) -> float:
        return round(float(option.chances[self.seat]), DECIMALS)

    def loss(self, option: Option) -> float:
        return round(self.chance(self.options[0]) - self.chance(option), DECIMALS)

    def is_mistake(self, option: Option) -> bool:
        had_sure_win = self.chance(self.options[0]) == 1
        margin = 0 if had_sure_win else LEAST_MISTAKE * self.stake
        return self.loss(option) > round(option.error, DECIMALS) + margin

    def is_strong(self, option: Option) -> bool:
        """Whether it is in strong play's mix, or where there is none, as good as the best."""
        if option.share is None:
            return self.loss(option) <= round(option.error, DECIMALS)
        return option.share > 0 or not self.loss(option)

    def option_for(self, event: Event) -> Option:
        return next(each for each in self.options if {**each.move, "seat": self.seat} == event)

    def as_hint(self) -> dict[str, Any]:
        return {"options": list(map(self._listed, self.options)), "why": self.options[-1].why}

    def as_decision(self, n: int, event: Event, *, by_server: bool, hinted: bool) -> dict[str, Any]:
        played = self.option_for(event)
        options = [self._listed(each) | {"played": each is played} for each in self.options]
        return {
            "n": n,
            "seat": self.seat,
            "loss": self.loss(played),
            "error": round(played.error, DECIMALS),
            "stake": round(self.stake, DECIMALS),
            "mistake": self.is_mistake(played) and not by_server,
            "by_server": by_server,
            "hinted": hinted,
            "why": played.why if self.loss(played) else "",
            "options": options,
        }

    def _listed(self, option: Option) -> dict[str, Any]:
        return {
            "move": option.move,
            "win_chance": self.chance(option),
            "good": not self.is_mistake(option),
            "strong": self.is_strong(option),
            "share": None if option.share is None else round(option.share, 3),
            "why": option.why if self.loss(option) else "",
        }
