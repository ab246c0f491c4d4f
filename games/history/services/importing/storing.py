"""Carries out an import's plan. It reads the file again, so that no transaction grows with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import date, datetime

from django.db import transaction

from games.clubs.selectors import People, lock_club, people_named
from games.clubs.services.guests import unused_guests
from games.errors import Code, Refusal
from games.history.formats.archive import ArchivedMatch
from games.history.formats.copies import Copy, Stored
from games.history.formats.identity import Verdict, find_twins
from games.history.formats.report import ImportReport
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.selectors.copies import copy_of, finished_matches, stored_copies
from games.history.services import match_rows
from games.history.services.importing.archived_seasons import store_seasons
from games.history.services.importing.plans import Action, Plan, Step
from games.lib.leases import note_headway
from games.lib.pacing import Pacer
from games.matches.selectors.lookups import locked_matches
from games.models import AppPlayer, Club, Import, ImportedMatch, Match, Player

# Small, because on SQLite every move waits while a batch is stored.
BATCH_SIZE = 20
BATCH_EVENTS = 3_000


@dataclass
class Pending:
    """A match of the file, on its way into a club."""

    club: Club
    step: Step
    told: ArchivedMatch
    finished_at: datetime
    _rows: match_rows.Rows | None = None

    def rows(self) -> match_rows.Rows:
        self._rows = self._rows or match_rows.build_rows(self.club, self.told, self.finished_at)
        return self._rows


Batch = Sequence[Pending]


class Discarded(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.IMPORT_NOT_READY, "An organiser has stopped this import.")


def store_plan(
    plan: Plan,
    file: MatchReader,
    imported_by: Import | None = None,
    progress: ProgressCallback = ignore_progress,
) -> int:
    """Returns how many matches were added."""
    storer, pacer, added = Storer(plan, imported_by), Pacer(), 0
    for batch in _batches(_pending(plan, file, progress)):
        with pacer.turn() if imported_by else nullcontext():
            added += storer.store_batch(batch)
    return added


def _pending(plan: Plan, file: MatchReader, progress: ProgressCallback) -> Iterator[Pending]:
    club, clock = plan.club, match_rows.undated_finishes()
    for step, (_, told) in zip(plan.steps, file(ImportReport(), progress), strict=True):
        pending = Pending(club, step, told, match_rows.finish_of(club, told) or next(clock))
        if step.action is Action.ADD:
            # Now, while no lock is held.
            pending.rows()
        yield pending


def _batches(matches: Iterable[Pending]) -> Iterator[Batch]:
    batch, events = [], 0
    for pending in matches:
        batch.append(pending)
        events += len(pending.told.steps)
        if len(batch) == BATCH_SIZE or events >= BATCH_EVENTS:
            yield batch
            batch, events = [], 0
    if batch:
        yield batch


class Storer:
    def __init__(self, plan: Plan, imported_by: Import | None) -> None:
        self.club, self.imported_by, self.newest = plan.club, imported_by, plan.newest
        self.ids = match_rows.UnusedIds(self.club)
        self.latecomers: dict[date | None, dict[int, Stored]] = defaultdict(dict)
        """What others have stored since the plan was made, by day."""

    @transaction.atomic
    def store_batch(self, batch: Batch) -> int:
        club, found = lock_club(self.club), self.imported_by
        if found and not club.imports.filter(pk=found.pk, stage=found.stage).exists():
            raise Discarded
        store_seasons(club, [season for each in batch for season in each.told.seasons], found)
        batch = [each for each in batch if each.step.action is not Action.LEAVE_OUT]
        self._allow_for_others(batch)
        held = [self._update(e.step, e.told) for e in batch if e.step.action is not Action.ADD]
        new = [each for each in batch if each.step.action is Action.ADD]
        held += map(self._holding, (each.step.copy for each in new), self._add(new))
        if found:
            # An interrupted import does its batches again.
            ImportedMatch.objects.bulk_create(filter(None, held), ignore_conflicts=True)
            self._remember_app_ids(found, batch)
            if any(each.step.action is not Action.KEEP for each in batch):
                note_headway(found)
        return len(new)

    def _allow_for_others(self, batch: Batch) -> None:
        """Between two batches, a match may be entered, imported, corrected or removed."""
        late = finished_matches(self.club).filter(pk__gt=self.newest).order_by()
        for stored in stored_copies(self.club, late.values_list("pk", flat=True)):
            self.newest = max(self.newest, stored.pk)
            self.latecomers[stored.day][stored.pk] = stored
        if self.latecomers:
            self._pair_with_latecomers([each for each in batch if each.step.action is Action.ADD])
        steps = (each.step for each in batch)
        paired = [(s, s.stored) for s in steps if s.stored and s.action is not Action.ADD]
        still_there = Match.objects.filter(pk__in=[stored.pk for _, stored in paired])
        revisions = dict(still_there.values_list("pk", "revision"))
        for step, stored in paired:
            if revisions.get(stored.pk) != stored.revision:
                step.action = Action.KEEP if stored.pk in revisions else Action.ADD

    def _pair_with_latecomers(self, new: Batch) -> None:
        people = people_named(self.club, {name for each in new for name in each.told.names})
        copies = [copy_of(self.club, each.told, people) for each in new]
        days = {None, self.club.today(), *(copy.day for copy in copies)}
        near = [stored for day in days for stored in self.latecomers[day].values()]
        for n, (stored, verdict) in find_twins(copies, near).items():
            if verdict is Verdict.SAME:
                step, is_fuller = new[n].step, copies[n].is_fuller_than(stored)
                step.copy, step.stored = copies[n], self.latecomers[stored.day].pop(stored.pk)
                step.action = Action.COMPLETE if is_fuller else Action.KEEP

    def _add(self, new: Batch) -> list[int]:
        if not new:
            return []
        built = [each.rows() for each in new]
        ids = self.ids.for_each([each.step.copy for each in new])
        for rows, own in zip(built, ids, strict=True):
            rows.match.record_id, rows.match.imported_by = own, self.imported_by
        matches = match_rows.insert_built(self.club, built, {})
        self.newest = max(self.newest, *(match.pk for match in matches))
        return [match.pk for match in matches]

    def _update(self, step: Step, told: ArchivedMatch) -> ImportedMatch | None:
        if step.stored is None:
            return None
        holding = self._holding(step.copy, step.stored.pk)
        if step.action in (Action.COMPLETE, Action.REPLACE):
            match = locked_matches().get(pk=step.stored.pk)
            holding.earlier, people = match_rows.earlier_form(match), People()
            if step.action is Action.COMPLETE:
                told, people = _completing(step, step.stored, told)
            match_rows.rewrite_match(self.club, match, told, people)
            seated = [seat.player_id for seat in match.seat_list if seat.player_id]
            unused_guests(self.club).filter(pk__in=seated).delete()
        return holding

    def _holding(self, copy: Copy, pk: int) -> ImportedMatch:
        holding = ImportedMatch(match_id=pk, digest=copy.wording)
        holding.other_id = copy.other_id or copy.record_id
        if self.imported_by:
            holding.held_by = self.imported_by
        return holding

    def _remember_app_ids(self, found: Import, batch: Batch) -> None:
        if named := dict(pair for each in batch for pair in each.told.app_ids):
            people = people_named(self.club, named.values())
            rows = [
                AppPlayer(named_by=found, app_id=app_id, player=people[name])
                for app_id, name in named.items()
                if name in people
            ]
            AppPlayer.objects.bulk_create(rows, ignore_conflicts=True)


def _completing(step: Step, stored: Stored, told: ArchivedMatch) -> tuple[ArchivedMatch, People]:
    """The players stay those whom the club has, and so does any score that the file lacks."""
    twins = step.copy.lines_in(stored) or []
    players = Player.objects.in_bulk([line.who for line in twins if isinstance(line.who, int)])
    people = {n: players[t.who] for n, t in zip(told.names, twins, strict=True) if t.who in players}
    if result := told.record.table_result:
        pairs = zip(result.scores, twins, strict=True)
        scores = [twin.score if score is None else score for score, twin in pairs]
        record = replace(told.record, table_result=result._replace(scores=scores))
        told = replace(told, record=record)
    return told, people
