"""Checks a file against a club, and says what storing it would do."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TypedDict

from games.clubs.selectors import people_of
from games.history.formats.copies import Copy, Stored
from games.history.formats.hints import Hints
from games.history.formats.near_names import near_matches
from games.history.formats.report import MAX_LISTED, ImportReport, Remedy
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.services.importing.archived_seasons import new_seasons
from games.history.services.importing.plans import Action, Plan, make_plan
from games.models import Club
from games.names import is_bot, name_key

SAMPLE_SIZE = 10
MAX_NAMES_SHOWN = 500


class Pair(TypedDict):
    """Two results that may be one game, side by side."""

    id: str
    where: str
    match: str
    stored: str
    given: str
    can_replace: bool
    parts: list[tuple[str, str, bool]]
    """Each part of both, and whether it differs."""


def pair_of(stored: Stored, copy: Copy, where: str) -> Pair:
    parts = zip_longest(stored.in_parts(), copy.in_parts(), fillvalue="")
    return Pair(
        id=stored.question_id,
        where=where,
        match=stored.public_id,
        stored=str(stored),
        given=str(copy),
        can_replace=stored.can_give_way_to(copy),
        parts=[(one, other, name_key(one) != name_key(other)) for one, other in parts],
    )


@dataclass
class Preview(ImportReport):
    """What storing a file would do. Each list of names is of those in the new matches."""

    new: int = 0
    already_there: int = 0
    known_by_id: int = 0
    """Of those already there, the ones that came from a download."""
    completed: int = 0
    """Of those already there, the ones that gain moves or scores."""
    replaced: int = 0
    similar_count: int = 0
    similar: list[Pair] = field(default_factory=list)
    new_seasons: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    new_guests: list[str] = field(default_factory=list)
    near_matches: dict[str, str] = field(default_factory=dict)
    """For a new guest, the player whose name is much like theirs."""
    sample: list[str] = field(default_factory=list)

    @property
    def adds_anything(self) -> bool:
        return bool(self.new or self.new_seasons or self.completed or self.replaced)

    @property
    def is_worth_storing(self) -> bool:
        """A file that adds nothing still keeps its results if an older import is undone."""
        return self.adds_anything or self.already_there > self.known_by_id

    @property
    def names_anyone(self) -> bool:
        return bool(self.members or self.guests or self.new_guests)

    @property
    def can_be_stored(self) -> bool:
        return self.is_worth_storing and not self.blockers

    @property
    def can_be_answered(self) -> bool:
        return bool(set(self.remedies) - {Remedy.ARCHIVE})


def preview_import(
    club: Club, file: MatchReader, hints: Hints, progress: ProgressCallback = ignore_progress
) -> tuple[Preview, Plan]:
    preview = Preview()
    plan = make_plan(club, file, hints, preview, progress)
    new, there = plan.of(Action.ADD), plan.of(Action.KEEP, Action.COMPLETE)
    preview.new, preview.already_there = len(new), len(there)
    preview.known_by_id = sum(step.is_download and not step.is_a_question for step in there)
    preview.completed, preview.replaced = (
        len(plan.of(a)) for a in (Action.COMPLETE, Action.REPLACE)
    )
    preview.sample = [str(step.copy) for step in new[:SAMPLE_SIZE]]
    preview.new_seasons = [season.name for season in new_seasons(club, plan.seasons, preview)]
    _list_questions(plan, preview)
    _list_people(plan, preview)
    return preview, plan


def _list_questions(plan: Plan, preview: Preview) -> None:
    asked = [step for step in plan.steps if step.is_a_question]
    preview.similar_count = len(asked)
    for step in sorted(asked, key=lambda step: step.action is not Action.ASK)[:MAX_LISTED]:
        assert step.stored is not None
        preview.similar.append(pair_of(step.stored, step.copy, step.where))
    if count := len(plan.of(Action.ASK)):
        look = "1 play looks like a mended form of a result"
        look = look if count == 1 else f"{count:,} plays look like mended forms of results"
        preview.block(f"{look} that the club has: say whether to replace, add or skip.")
        preview.offer(Remedy.SIMILAR)


def _list_people(plan: Plan, preview: Preview) -> None:
    named: dict[str, str] = {}
    for step in plan.of(Action.ADD, Action.REPLACE, Action.ASK):
        for line in step.copy.lines:
            if len(named) < MAX_NAMES_SHOWN and not is_bot(line.name):
                named.setdefault(name_key(line.name), line.name)
    for key, name in sorted(named.items()):
        if (person := plan.people.get(name)) is None:
            preview.new_guests.append(name)
        else:
            group = preview.guests if person.is_guest else preview.members
            group.append(str(person) if person.name_key == key else f"{name} (now {person})")
    known = {str(person): person.pk for person in people_of(plan.club)}
    # Whoever replaces a result has said that the file's spelling is the right one.
    mended = {line.name for step in plan.of(Action.REPLACE) for line in step.copy.lines}
    near = near_matches([name for name in preview.new_guests if name not in mended], known)
    opponents: dict[str, set[int | str]] = defaultdict(set)
    for step in plan.steps if near else ():
        for line in (each for each in step.copy.lines if each.name in near):
            opponents[line.name].update(other.who for other in step.copy.lines)
    # Two who play each other are two people.
    preview.near_matches = {n: like for n, like in near.items() if known[like] not in opponents[n]}
