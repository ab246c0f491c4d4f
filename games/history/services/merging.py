"""Merges a guest into another player. The figures follow by themselves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from games.clubs.selectors import get_organised_club, get_person, membership_of
from games.clubs.services.repairs import mark_as_changed, withdraw_results
from games.errors import Code, Refusal
from games.history.formats.copies import Stored
from games.history.formats.hints import Similar
from games.history.formats.identity import Verdict, find_twins
from games.history.selectors.copies import finished_matches, stored_copies
from games.history.services.aliases import require_open
from games.history.services.importing.previews import Pair, pair_of
from games.matches.selectors.lookups import locked_matches
from games.models import Club, ImportedMatch, LogAction, Match, Player, Thread

COUNTED_ELSEWHERE = "The club has this game twice, and it counts there."


class Double(NamedTuple):
    """Two results that would be alike in everything, once a guest is merged."""

    guests: Stored
    targets: Stored

    @property
    def pair(self) -> Pair:
        return pair_of(self.targets, self.guests, "") | {"can_replace": True}


def find_doubles(club: Club, guest_name: str, into: str) -> tuple[Player, Player, list[Double]]:
    """Returns the guest and the other player too. It refuses two who cannot be one."""
    guest, target = get_person(club, guest_name, prefer_guest=True), get_person(club, into)
    if not guest.is_guest:
        raise Refusal(Code.CANNOT_MERGE, f"{guest} has an account. Only a guest can be merged.")
    if guest == target:
        raise Refusal(Code.CANNOT_MERGE, "Merge a guest into a member, or into another guest.")
    require_open(target)
    if club.matches.filter(seats__player=guest).filter(seats__player=target).exists():
        raise Refusal(Code.CANNOT_MERGE, f"{guest} and {target} have played each other.")
    if guest.daily_entries.filter(deal__is_closed=False, deal__entries__player=target).exists():
        raise Refusal(Code.CANNOT_MERGE, "Both have played today’s deal: merge them tomorrow.")
    counting = finished_matches(club).filter(void_reason="").values_list("pk", flat=True)
    own, others = (
        list(stored_copies(club, counting.filter(seats__player=p))) for p in (guest, target)
    )
    merged = [_as_if_merged(each, guest, target) for each in own]
    twins = sorted(find_twins(merged, others).items())
    return guest, target, [Double(own[n], t.stored) for n, t in twins if t.verdict is Verdict.SAME]


def _as_if_merged(stored: Stored, guest: Player, target: Player) -> Stored:
    lines = (
        each._replace(who=target.pk) if each.who == guest.pk else each for each in stored.lines
    )
    return replace(stored, lines=tuple(lines))


@transaction.atomic
def merge_guest(
    organiser: Player,
    slug: str,
    guest_name: str,
    into: str,
    similar: str = "",
    answers: Mapping[str, str] | None = None,
) -> Player:
    """Give a guest's results to a member, a former one or another guest, who is returned."""
    club = get_organised_club(organiser, slug, lock=True)
    guest, target, doubles = find_doubles(club, guest_name, into)
    chosen = [(each, (answers or {}).get(each.targets.question_id) or similar) for each in doubles]
    if unanswered := [each for each, answer in chosen if not answer]:
        raise Refusal(
            Code.SIMILAR_RESULTS,
            f"{len(unanswered):,} of {guest}’s games would be just like one of {target}’s, such as "
            f"“{unanswered[0].guests}”. Say whether to replace, add or skip.",
        )
    _merge_entries(club, guest, target)
    mark_as_changed(club.matches.filter(seats__player=guest))
    club.matches.filter(seats__player=guest).update(revision=F("revision") + 1)
    guest.seats.update(player=target)
    guest.daily_entries.filter(deal__entries__player=target).delete()
    guest.daily_entries.update(player=target)
    for double, answer in chosen:
        if answer != Similar.ADD:
            _keep_one(double if answer == Similar.REPLACE else double[::-1])
    guest.aliases.update(merged_into=target)
    guest.merged_into = target
    guest.save()
    club.log.create(actor=organiser, action=LogAction.MERGED, subject=guest, other=target)
    return target


def _keep_one(preferred_first: tuple[Stored, ...]) -> None:
    """Whichever is preferred, moves and a tournament's result are never what is lost."""
    both = sorted(preferred_first, key=lambda each: (not each.moves, not each.is_fixed))
    matches = locked_matches().in_bulk([each.pk for each in both])
    kept, spare = (matches[each.pk] for each in both)
    rows = Match.objects.filter(pk=spare.pk)
    if both[1].is_fixed or Thread.objects.filter(match=spare).exists():
        rows.update(void_reason=COUNTED_ELSEWHERE)
        mark_as_changed(rows)
        return
    # So that either file still knows the game, and it stays until both are undone.
    holding = ImportedMatch.objects.filter(match=kept).values("held_by")
    spare.holders.exclude(held_by__in=holding).update(match=kept, earlier=None)
    if spare.imported_by_id is None:
        Match.objects.filter(pk=kept.pk).update(imported_by=None)
    withdraw_results([spare])
    rows.delete()


def _merge_entries(club: Club, guest: Player, target: Player) -> None:
    """Gives the guest's tournaments to the target, who must not then play twice in a round."""
    own = target.assignments.filter(tournament=OuterRef("tournament"))
    same_round = own.filter(round=OuterRef("round"))
    twice = Exists(own.filter(table=OuterRef("table"))) | Exists(
        same_round.filter(table__isnull=False, was_absent=False)
    )
    if guest.assignments.filter(twice, table__isnull=False, was_absent=False).exists():
        raise Refusal(Code.CANNOT_MERGE, f"{guest} and {target} sat in one round of a tournament.")
    guest.assignments.filter(Exists(same_round), table=None).delete()
    guest.assignments.update(player=target)
    at_a_table = same_round.filter(table__isnull=False)
    target.assignments.filter(Exists(at_a_table), table=None).delete()

    present = guest.entries.filter(has_withdrawn=False).values("tournament")
    target.entries.filter(tournament__in=present).update(has_withdrawn=False)
    guest.entries.filter(tournament__entrants__player=target).delete()
    guest.entries.update(player=target)
    if not target.is_guest and membership_of(target, club) is None:
        target.entries.filter(tournament__club=club, tournament__finished_at=None).update(
            has_withdrawn=True
        )
