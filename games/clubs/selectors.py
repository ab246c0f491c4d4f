"""Finds clubs and their people, as far as a reader may know of them."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.errors import Code, MissingOrPrivate, Refusal
from games.models import (
    Club,
    LogEntry,
    Membership,
    Player,
    Reader,
    Season,
    Seat,
    Status,
    Tournament,
)
from games.models.prepared import Prepared, Slot
from games.names import name_key
from games.rules.words import listed

People = dict[str, Player]
"""By name, as it was given."""
GUEST_MARK = " (guest)"
"""Tells a guest from an account of the same name."""
NAMES_A_QUERY = 500


def club_not_found() -> Refusal:
    return MissingOrPrivate("There is no such club, or it is private to its members.")


# Nearly every page asks, some more than once.
_read_membership = Prepared(
    lambda: Membership.objects.filter(club_id=Slot("club"), player_id=Slot("player"))
)
_read_tournament = Prepared(
    lambda: Tournament.objects.select_related("club").filter(public_id=Slot("public_id"))
)


def membership_of(reader: Reader, club: Club) -> Membership | None:
    if not isinstance(reader, Player):
        return None
    for membership in _read_membership(club=club.pk, player=reader.pk):
        membership.club = club
        return membership
    return None


def may_read(reader: Reader, club: Club) -> bool:
    return club.is_public or membership_of(reader, club) is not None


def find_club(slug: str) -> Club | None:
    return Club.objects.filter(slug=slug.lower()).first()


def get_club(reader: Reader, slug: str) -> Club:
    club = find_club(slug)
    if club is None or not may_read(reader, club):
        raise club_not_found()
    return club


def require_member(player: Player, club: Club) -> None:
    if membership_of(player, club) is None:
        raise Refusal(Code.NOT_A_MEMBER, "That is for the club's members only.")


def get_joined_club(player: Player, slug: str) -> Club:
    club = get_club(player, slug)
    require_member(player, club)
    return club


def get_organised_club(player: Player, slug: str, *, lock: bool = False) -> Club:
    club = get_club(player, slug)
    if lock:
        club = lock_club(club)
    return require_organiser(player, club)


def require_organiser(reader: Reader, club: Club | None) -> Club:
    if club is None or not is_organiser(reader, club):
        raise Refusal(Code.NOT_ORGANISER, "Only a club's organisers can do that.")
    return club


def lock_club(club: Club) -> Club:
    """Changes to one club take turns. Lock a club before any of its matches."""
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def lock_clubs(ids: Iterable[int | None]) -> None:
    clubs = Club.objects.filter(pk__in=set(filter(None, ids))).order_by("pk")
    list(clubs.select_for_update(no_key=True).values("pk"))


def is_organiser(reader: Reader, club: Club) -> bool:
    membership = membership_of(reader, club)
    return membership is not None and membership.is_organiser


def may_enter_results(reader: Reader, club: Club) -> bool:
    membership = membership_of(reader, club)
    return membership is not None and (membership.is_organiser or club.members_report)


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(memberships__player=player).order_by("name")


def home_calendar(reader: Reader) -> Club:
    """What dates their matches in no club: the club that they joined last, or else UTC."""
    joined = Club.objects.filter(memberships__player=reader.pk or 0).order_by("-memberships__id")
    return joined.first() or Club()


def public_clubs() -> QuerySet[Club]:
    return Club.objects.filter(visibility=Club.Visibility.PUBLIC).order_by("name")


def listed_clubs() -> QuerySet[Club]:
    """Lists those that the operator has chosen for the front page."""
    return public_clubs().filter(is_listed=True)


def members_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("player").order_by("player__name_key")


def organisers_of(club: Club) -> QuerySet[Player]:
    organiser = Membership.Role.ORGANISER
    return Player.objects.filter(memberships__club=club, memberships__role=organiser)


def former_members_of(club: Club) -> QuerySet[Player]:
    """Lists those who played here and have left, and still have an account."""
    played = Seat.objects.filter(match__club=club).values("player")
    accounts = Player.objects.filter(pk__in=played, guest_of=None, is_active=True)
    return accounts.exclude(memberships__club=club).order_by("name_key")


def guests_of(club: Club) -> QuerySet[Player]:
    return club.guests.filter(merged_into=None).order_by("name_key")


def people_of(club: Club) -> list[Player]:
    return [*(membership.player for membership in members_of(club)), *guests_of(club)]


def people_with_name_key(club: Club, key: str) -> list[Player]:
    """Returns any account with this name key, and the club's guest with it."""
    return list(Player.objects.filter(_has_name_key(club, key)))


def _has_name_key(club: Club, key: str) -> Q:
    # In two halves, since each has an index of its own.
    return Q(name_key=key, guest_of=None) | Q(name_key=key, guest_of=club)


def get_person(club: Club, id_or_name: str, *, prefer_guest: bool = False) -> Player:
    """Finds a member, a guest, or a former member with results here. A guest may share a name."""
    key = name_key(id_or_name)
    named = Player.objects.filter(Q(public_id=key) | _has_name_key(club, key))
    found = (p for p in named.filter(Q(guest_of=club) | _belongs(club)) if not p.merged_into_id)
    person = min(
        found,
        key=lambda each: (each.public_id != key, each.is_guest != prefer_guest),
        default=None,
    )
    if person is None:
        raise Refusal(Code.NOT_FOUND, "The club has no such player.")
    return person


def _belongs(club: Club) -> Q:
    """Matches a member, or a former one who played."""
    is_member = Exists(club.memberships.filter(player=OuterRef("pk")))
    return Q(is_member) | Q(Exists(Seat.objects.filter(player=OuterRef("pk"), match__club=club)))


def get_membership(club: Club, id_or_name: str) -> Membership:
    membership = membership_of(get_person(club, id_or_name), club)
    if membership is None:
        raise Refusal(Code.NOT_FOUND, "That player is not a member of the club.")
    return membership


def get_invited_club(invite_code: str) -> Club:
    club = Club.objects.filter(invite_code=invite_code.lower()).first()
    if club is None:
        raise Refusal(
            Code.NOT_FOUND, "This invite is mistyped, or has been replaced: ask for another."
        )
    return club


def get_season(club: Club, id_or_name: str) -> Season:
    """Unless a season has that name, "current" means the one that today is in."""
    key, seasons = name_key(id_or_name), club.seasons.all()
    for season in seasons:
        if id_or_name == season.public_id or key == name_key(season.name):
            return season
    if key != "current":
        raise Refusal(Code.NOT_FOUND, "The club has no such season.")
    for season in seasons:
        if season.first_day <= club.today() <= season.last_day:
            return season
    raise Refusal(Code.NOT_FOUND, "Today is in none of the club's seasons.")


def tournament_not_found() -> Refusal:
    return MissingOrPrivate("There is no such tournament, or its club is private.")


def get_tournament(reader: Reader, public_id: str) -> Tournament:
    for found in _read_tournament(public_id=public_id):
        if may_read(reader, found.club):
            return found
    raise tournament_not_found()


def log_of(player: Player, club: Club) -> QuerySet[LogEntry]:
    require_member(player, club)
    return (
        club.log.select_related("actor", "subject", "other", "match__club")
        .prefetch_related("people", "match__seats__player")
        .order_by("-id")
    )


def people_named(club: Club, names: Collection[str]) -> People:
    """Finds whom each name means: a member or a former one, or a guest, or whom they became."""
    keys = {name: name_key(name) for name in names}
    wanted = sorted({*keys.values(), *(key.removesuffix(GUEST_MARK) for key in keys.values())})
    accounts: People = {}
    guests: People = {}
    for start in range(0, len(wanted), NAMES_A_QUERY):
        named = Player.objects.filter(name_key__in=wanted[start : start + NAMES_A_QUERY])
        accounts |= {each.name_key: each for each in named.filter(_belongs(club), guest_of=None)}
        own = named.filter(guest_of=club).select_related("merged_into")
        guests |= {each.name_key: each.merged_into or each for each in own}
    found = {
        name: accounts.get(key) or guests.get(key) or guests.get(key.removesuffix(GUEST_MARK))
        for name, key in keys.items()
    }
    return {name: person for name, person in found.items() if person}


def find_merged_names(names: Sequence[str], people: People) -> str | None:
    seated = [people[name] for name in names if name in people]
    if len(set(seated)) < len(seated):
        return f"Two of {listed(names)} have been merged into one player."
    return None


def is_known_to(player: Player, field: str) -> Q:
    """Matches the rows whose ``field`` is someone who shares a club or a played match with them."""
    in_a_club = Membership.objects.filter(player=OuterRef(field), club__memberships__player=player)
    was_played = Q(match__started_at__isnull=False) | Q(match__status=Status.FINISHED)
    at_a_table = Seat.objects.filter(
        was_played, player=OuterRef(field), match__seats__player=player
    )
    return Q(Exists(in_a_club)) | Q(Exists(at_a_table))
