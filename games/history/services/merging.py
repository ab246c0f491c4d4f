"""Merges a guest into another player. The figures follow by themselves."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.clubs.selectors import get_organised_club, get_person, membership_of, people_named
from games.clubs.services.guests import get_or_create_people
from games.clubs.services.repairs import mark_for_analysis
from games.errors import Code, Refusal
from games.models import Club, LogAction, Player
from games.names import clean_name


@transaction.atomic
def merge_guest(organiser: Player, slug: str, guest_name: str, into: str) -> Player:
    """Give a guest's results to a member, a former one or another guest, who is returned."""
    club = get_organised_club(organiser, slug, lock=True)
    guest, target = (
        get_person(club, guest_name, prefer_guest=True),
        get_person(club, into),
    )
    if not guest.is_guest:
        raise Refusal(Code.CANNOT_MERGE, f"{guest} has an account. Only a guest can be merged.")
    if guest == target or not (target.is_guest or target.is_active):
        raise Refusal(Code.CANNOT_MERGE, "Merge a guest into a member, or into another guest.")
    played = club.matches.filter(seats__player=guest)
    if played.filter(seats__player=target).exists():
        raise Refusal(Code.CANNOT_MERGE, f"{guest} and {target} have played each other.")
    _merge_entries(club, guest, target)
    mark_for_analysis(played)
    guest.seats.update(player=target)
    guest.aliases.update(merged_into=target)
    guest.merged_into = target
    guest.save()
    club.log.create(actor=organiser, action=LogAction.MERGED, subject=guest, other=target)
    return target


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


def add_alias(organiser: Player, club: Club, alias: str, into: str) -> None:
    """Makes a name that the club lacks mean one of its players, as if a guest had been merged."""
    name, target = clean_name(alias), get_person(club, into)
    if (known := people_named(club, [name]).get(name)) is None:
        guest = get_or_create_people(club, [name])[name]
        merge_guest(organiser, club.slug, guest.public_id, target.public_id)
    elif known != target:
        raise Refusal(Code.CANNOT_MERGE, f"The club has a player called {name} already.")
