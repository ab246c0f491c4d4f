"""Takes back what an import did, but for what another import would have done too."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.clubs.selectors import lock_club
from games.clubs.services.guests import unused_guests
from games.clubs.services.repairs import withdraw_results
from games.history.formats.sources import ProgressCallback
from games.history.services import match_rows
from games.lib.leases import note_headway
from games.lib.pacing import Pacer
from games.lib.signals import results_changed
from games.matches.selectors.lookups import locked_matches
from games.models import Club, Import, ImportedMatch, Match

BATCH_SIZE = 50


def undo(found: Import, progress: ProgressCallback) -> int:
    """Returns how many matches it removed."""
    club, rewritten = found.club, found.held.filter(earlier__isnull=False)
    total, done, removed = rewritten.count() + found.matches.count(), 0, 0
    pacer = Pacer()
    for rows, take_back in ((rewritten, _restore), (found.matches.all(), _remove)):
        for pks in _batches(rows):
            with pacer.turn(), transaction.atomic():
                lock_club(club)
                removed += take_back(found, pks)
                note_headway(found)
            progress((done := done + len(pks)) / max(total, done))
    for leftovers in (found.held, found.app_players, found.seasons, unused_guests(club)):
        _delete_in_batches(club, leftovers.all(), pacer)
    results_changed.send(Match)
    return removed


def _standing() -> QuerySet[ImportedMatch]:
    return ImportedMatch.objects.exclude(
        held_by__stage__in=[Import.Stage.UNDOING, Import.Stage.UNDONE]
    )


def _restore(found: Import, pks: Sequence[int]) -> int:
    """Where a later import said the same, or changed it again, undoing that one will restore it."""
    for own in found.held.filter(pk__in=pks, earlier__isnull=False):
        later = _standing().filter(match=own.match_id, pk__gt=own.pk).order_by("pk")
        if heir := next(
            (each for each in later if each.earlier or each.digest == own.digest), None
        ):
            heir.earlier = own.earlier
            heir.save()
        elif own.earlier:
            match_rows.restore_match(found.club, locked_matches().get(pk=own.match_id), own.earlier)
        own.delete()
    return 0


def _remove(found: Import, pks: Sequence[int]) -> int:
    """One that another import also held passes to that one, with its moves if it had them."""
    batch = list(locked_matches().filter(pk__in=pks, imported_by=found))
    held = _standing().filter(match__in=batch).order_by("-held_by")
    heirs = dict(held.values_list("match", "held_by"))
    for heir in set(heirs.values()):
        Match.objects.filter(pk__in=[m for m in heirs if heirs[m] == heir]).update(imported_by=heir)
        if Import.objects.filter(pk=heir, is_archive=True).exists():
            found.seasons.update(imported_by=heir)
    in_archives = set(held.filter(held_by__is_archive=True).values_list("match", flat=True))
    for match in batch:
        if match.pk in heirs.keys() - in_archives and not match.is_offline_result:
            bare = match_rows.earlier_form(match) | {"has_moves": False}
            match_rows.restore_match(found.club, match, bare)
    gone = [match for match in batch if match.pk not in heirs]
    withdraw_results(gone)
    Match.objects.filter(pk__in=[match.pk for match in gone]).delete()
    return len(gone)


def _batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    pks = list(rows.order_by("pk").values_list("pk", flat=True))
    return (pks[start : start + BATCH_SIZE] for start in range(0, len(pks), BATCH_SIZE))


def _delete_in_batches(club: Club, rows: QuerySet[Any], pacer: Pacer) -> None:
    for pks in _batches(rows):
        with pacer.turn(), transaction.atomic():
            lock_club(club)
            rows.filter(pk__in=pks).delete()
