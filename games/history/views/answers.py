"""The forms in which an organiser answers what a file or a merge leaves open."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

from games.history.formats.hints import Hints, Similar
from games.history.formats.report import ColumnReport
from games.history.formats.results import numbers
from games.history.formats.results.dates import DAY_FIRST, MONTH_FIRST
from games.history.formats.results.spreadsheets.roles import IGNORE, Role, RoleKind, all_roles
from games.history.services.importing.previews import Pair, Preview
from games.rules.record import YEARS
from games.rules.registry import game_choices
from games.web.forms import DayField, Form

CHOOSE = ("", "Choose one")
ANSWERS = {
    Similar.REPLACE: "Replace the club’s: it has a slip",
    Similar.ADD: "Add it: it is another game",
    Similar.SKIP: "Skip it: the club’s is right",
}


class SimilarForm(Form):
    """Asks of each pair of results whether it is one game."""

    def __init__(
        self, data: Any, pairs: Sequence[Pair], answers: Mapping[str, str], **initial: Any
    ) -> None:
        self.pairs = {f"pair_{pair['id']}": pair for pair in pairs}
        initial |= {name: answers.get(pair["id"], "") for name, pair in self.pairs.items()}
        super().__init__(data, initial=initial)
        self.fields["similar"] = forms.ChoiceField(
            label="For all that you have not answered",
            choices=[CHOOSE, *((each, each.capitalize()) for each in Similar)],
            required=False,
        )
        for name, pair in self.pairs.items():
            offered = [e for e in ANSWERS.items() if pair["can_replace"] or e[0] != Similar.REPLACE]
            self.fields[name] = forms.ChoiceField(
                choices=offered, widget=forms.RadioSelect, required=False
            )

    def pair_fields(self) -> list[tuple[Pair, forms.BoundField]]:
        return [(pair, self[name]) for name, pair in self.pairs.items()]

    def answers(self) -> dict[str, str]:
        given = {pair["id"]: self.cleaned_data[name] for name, pair in self.pairs.items()}
        return {key: answer for key, answer in given.items() if answer}


class HintsForm(SimilarForm):
    """Starts as the file was last read. Only what differs from that becomes a hint."""

    game = forms.ChoiceField(
        label="The game, where the file names none",
        choices=lambda: [CHOOSE, *game_choices()],
        required=False,
    )
    dates = forms.ChoiceField(
        label="03/04/2026 means",
        choices=[CHOOSE, (DAY_FIRST, "3 April"), (MONTH_FIRST, "March 4")],
        required=False,
    )
    day = DayField(label="The day to file them under", required=False)
    year = forms.IntegerField(
        label="The year of the first date", min_value=YEARS[0], max_value=YEARS[-1], required=False
    )
    numbers = forms.ChoiceField(
        label="The numbers are",
        choices=[
            CHOOSE,
            (numbers.SCORES, "Scores, such as cards left"),
            (numbers.POINTS, "Points: the highest wins"),
            (numbers.PLACES, "Places: 1 is the winner"),
        ],
        required=False,
    )
    QUESTIONS = ("game", "dates", "day", "year", "numbers")

    def __init__(self, data: Any, hints: Hints, preview: Preview) -> None:
        said = {name: getattr(hints, name) for name in (*self.QUESTIONS, "similar")}
        super().__init__(data, preview.similar, hints.answers, **said)
        self.hints = hints
        self.asked = [n for n in self.QUESTIONS if n in preview.remedies or self.initial[n]]
        self.spellings = {f"spelling_{n}": name for n, name in enumerate(preview.near_games)}
        self.columns = {f"column_{n}": column for n, column in enumerate(preview.columns)}
        meant = sorted({**preview.near_matches, **hints.aliases}.items())
        self.aliases = {f"alias_{n}": pair for n, pair in enumerate(meant)}
        self._add_spellings()
        self._add_columns()
        for name, (alias, player) in self.aliases.items():
            label = f"Store “{alias}” as the club’s {player}"
            self._add(name, forms.BooleanField(label=label), alias in hints.aliases)

    def _add(self, name: str, field: forms.Field, initial: object) -> None:
        field.required = False
        self.fields[name], self.initial[name] = field, initial

    def _add_spellings(self) -> None:
        choices = [CHOOSE, *game_choices(), (str(IGNORE), "Another game")]
        for name, spelling in self.spellings.items():
            field = forms.ChoiceField(label=f"“{spelling}” is", choices=choices)
            self._add(name, field, self.hints.spellings.get(spelling, ""))

    def _add_columns(self) -> None:
        choices = [(str(role), role.label) for role in all_roles()]
        for name, column in self.columns.items():
            role = column["role"] or ""
            own = [] if role in dict(choices) else [(role, role or "Choose what it holds")]
            self._add(name, forms.ChoiceField(choices=own + choices), role)
            if column["is_new_name"]:
                tick = forms.BooleanField(label=column["heading"])
                self._add(f"is_{name}", tick, role not in ("", str(IGNORE)))

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.asked, *self.spellings)]

    def column_fields(self) -> list[tuple[ColumnReport, forms.BoundField]]:
        return [(column, self[name]) for name, column in self.columns.items()]

    def new_name_fields(self) -> list[forms.BoundField]:
        return [self[f"is_{name}"] for name in self.columns if f"is_{name}" in self.fields]

    def alias_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.aliases]

    def new_hints(self) -> Hints:
        hints, said = self.hints, self.cleaned_data
        changed = {name: said[name] for name in self.changed_data if said[name]}
        plain = {name: changed[name] for name in self.QUESTIONS if name in changed}
        if "day" in plain:
            plain["day"] = str(plain["day"])
        spellings = {
            each: changed[name] for name, each in self.spellings.items() if name in changed
        }
        return hints._replace(
            **plain,
            columns={**hints.columns, **dict(self._roles(changed))},
            spellings={**hints.spellings, **spellings},
            aliases=dict(pair for name, pair in self.aliases.items() if said[name]),
            similar=said["similar"] if "similar" in self.data else hints.similar,
            answers={**hints.answers, **self.answers()},
        )

    def _roles(self, changed: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        """A heading that is left unticked is no person, once the ticks have been looked at."""
        ticks = {each.name: self.cleaned_data[each.name] for each in self.new_name_fields()}
        are_looked_at = "people" in self.data or any(name in changed for name in ticks)
        for name, column in self.columns.items():
            tick = f"is_{name}"
            if name in changed:
                yield column["heading"], changed[name]
            elif tick in self.changed_data or (
                are_looked_at and tick in ticks and not column["role"]
            ):
                yield column["heading"], str(Role(RoleKind.PERSON) if ticks[tick] else IGNORE)
