"""Works out what storing a file would do with each of its matches, before any is stored."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from django.db.models import Max
from django.utils import timezone

from games.clubs.selectors import People, find_merged_names, people_named
from games.history.formats.archive import ArchivedMatch, ArchivedSeason
from games.history.formats.copies import Copy, Line, Stored
from games.history.formats.hints import Hints, Similar
from games.history.formats.identity import Twin, Verdict, find_twins, is_a_repeat
from games.history.formats.report import ImportReport
from games.history.formats.results.collector import ZONE_SPREAD
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.selectors.copies import copy_of, stored_near
from games.history.selectors.imports import people_meant
from games.history.services.match_rows import finish_of
from games.models import Club
from games.names import is_bot, name_key

CHANGED_SINCE = (
    "The club has this result already, with other names, places or scores, and keeps its own. "
    "Correct that on its page, or if this was another game, enter it by hand."
)
VOIDED = "The club has this result already, but voided, so it does not count."


class Action(Enum):
    ADD = auto()
    KEEP = auto()
    """The club has it, or the file has had it already."""
    COMPLETE = auto()
    REPLACE = auto()
    ASK = auto()
    LEAVE_OUT = auto()


@dataclass(slots=True)
class Step:
    where: str
    copy: Copy
    is_download: bool
    action: Action = Action.ADD
    stored: Stored | None = None
    is_a_question: bool = False


@dataclass
class Plan:
    club: Club
    hints: Hints
    newest: int
    """The primary key of the club's last match, as the plan began."""
    steps: list[Step] = field(default_factory=list)
    """One for each match that the file's reader yields."""
    seasons: list[ArchivedSeason] = field(default_factory=list)
    people: People = field(default_factory=dict)

    def of(self, *actions: Action) -> list[Step]:
        return [step for step in self.steps if step.action in actions]


def make_plan(
    club: Club,
    file: MatchReader,
    hints: Hints,
    report: ImportReport,
    progress: ProgressCallback = ignore_progress,
) -> Plan:
    plan = Plan(club, hints, newest=club.matches.aggregate(pk=Max("pk"))["pk"] or 0)
    unusable = _read(plan, file, report, progress)
    steps = plan.of(Action.ADD)
    copies = [step.copy for step in steps]
    for n, twin in find_twins(copies, *stored_near(club, copies)).items():
        _settle(steps[n], twin, hints, report)
    # One that the club has needs no check: its players may have been merged since.
    for step in plan.of(Action.ADD, Action.REPLACE, Action.ASK):
        if fault := unusable.get(step.copy):
            step.action, step.is_a_question = Action.LEAVE_OUT, False
            report.fault(f"{step.where}: {fault}")
    return plan


def _read(
    plan: Plan, file: MatchReader, report: ImportReport, progress: ProgressCallback
) -> dict[Copy, str]:
    """Adds a step for each match, and returns why some of them could not be added."""
    club, people, unusable = plan.club, plan.people, {}
    aliases, looked_up = people_meant(club, plan.hints.aliases), set[str]()
    lines: dict[Line, Line] = {}
    repeats = _Repeats()
    # A match from next year would upset the ratings.
    latest = timezone.now() + ZONE_SPREAD
    for where, match in file(report, progress):
        if names := {name for name in match.names if not is_bot(name)} - looked_up:
            looked_up |= names
            people |= {name: aliases[name_key(name)] for name in names if name_key(name) in aliases}
            people |= people_named(club, names)
        copy = copy_of(club, match, people)
        # The same lines recur, and each is then held only once.
        copy.lines = tuple(lines.setdefault(line, line) for line in copy.lines)
        action = Action.KEEP if repeats.include(match, copy) else Action.ADD
        plan.steps.append(Step(where, copy, match.is_download, action))
        plan.seasons += match.seasons
        if (finish := finish_of(club, match)) and finish > latest:
            unusable[copy] = "“finished_at” is in the future."
        elif clash := find_merged_names(match.names, people):
            unusable[copy] = clash
            for name in (each for each in match.names if name_key(each) in aliases):
                if sum(people.get(each) == people[name] for each in match.names) > 1:
                    report.block(
                        f"{name} and {people[name]} play each other, so they are two people."
                    )
    return unusable


class _Repeats:
    """Archives that were joined can hold a match twice."""

    def __init__(self) -> None:
        self._by_id: dict[str, Copy] = {}
        self._all_had_ids: dict[Hashable, bool] = {}

    def include(self, match: ArchivedMatch, copy: Copy) -> bool:
        first = self._by_id.setdefault(copy.record_id, copy) if copy.record_id else copy
        if first is not copy and is_a_repeat(copy, first):
            return True
        content = (copy.moves, copy.lines, match.finished_at)
        if copy.moves and content in self._all_had_ids:
            # With an id for each, the file says that they are two.
            return not (match.has_own_id and self._all_had_ids[content])
        if copy.moves:
            self._all_had_ids[content] = match.has_own_id
        return False


def _settle(step: Step, twin: Twin, hints: Hints, report: ImportReport) -> None:
    step.stored, step.action = twin.stored, Action.KEEP
    if twin.verdict is Verdict.SIMILAR:
        step.is_a_question = True
        step.action = _ANSWERED[hints.answers.get(twin.stored.question_id) or hints.similar]
        if step.action is Action.REPLACE and not twin.stored.can_give_way_to(step.copy):
            step.action = Action.KEEP
            report.warn(
                f"{step.where}: The club keeps its own, which has moves or is a tournament’s."
            )
    elif twin.verdict is Verdict.CHANGED_SINCE:
        report.warn(f"{step.where}: {CHANGED_SINCE}")
    elif step.copy.is_fuller_than(twin.stored):
        step.action = Action.COMPLETE
    if twin.stored.is_void and step.action is not Action.ADD:
        report.warn(f"{step.where}: {VOIDED}")


_ANSWERED: Mapping[str, Action] = {
    "": Action.ASK,
    Similar.REPLACE: Action.REPLACE,
    Similar.ADD: Action.ADD,
    Similar.SKIP: Action.KEEP,
}
