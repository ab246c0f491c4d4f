"""Setting a club's seasons. A match belongs to the season in which it finished."""

from datetime import date

from django.db import transaction
from django.db.models import Q

from games.clubs.selectors import get_organised_club, get_season
from games.errors import Code, Malformed, Refusal
from games.history.formats.archive import YEARS
from games.history.services.merging import recount
from games.models import Action, Player, Season
from games.names import name_key


@transaction.atomic
def set_season(
    organiser: Player, slug: str, name: str, first_day: date, last_day: date, season_id: str = ""
) -> Season:
    """Add a season, or change the one with this id."""
    club = get_organised_club(organiser, slug, lock=True)
    season = get_season(club, season_id) if season_id else Season(club=club)
    if first_day.year not in YEARS or last_day.year not in YEARS:
        raise Malformed(f"A season must lie between the years {YEARS[0]} and {YEARS[-1]}.")
    if last_day < first_day:
        raise Malformed("A season cannot end before it begins.")
    for other in club.seasons.exclude(pk=season.pk or 0):
        if other.first_day <= last_day and first_day <= other.last_day:
            raise Refusal(Code.SEASON_CLASH, f"Those days overlap {_described(other)}.")
        if name_key(other.name) == name_key(name):
            raise Refusal(Code.SEASON_CLASH, f"There is already a season called {other}.")
    if not season.pk or (season.first_day, season.last_day) != (first_day, last_day):
        if season.pk:
            _recount_within(season)
        season.first_day, season.last_day = first_day, last_day
        _recount_within(season)
    season.name = name
    season.save()
    club.log.create(actor=organiser, action=Action.SEASON_SET, note=_described(season))
    return season


@transaction.atomic
def remove_season(organiser: Player, slug: str, season_id: str) -> None:
    """Its tables go with it. Its matches still count for all time."""
    club = get_organised_club(organiser, slug, lock=True)
    season = get_season(club, season_id)
    club.log.create(actor=organiser, action=Action.SEASON_REMOVED, note=_described(season))
    season.delete()


def _recount_within(season: Season) -> None:
    within = Q(finished_at__gte=season.starts_at, finished_at__lt=season.ends_at)
    recount(season.club.matches.filter(within))


def _described(season: Season) -> str:
    return f"{season} ({season.first_day} to {season.last_day})"
