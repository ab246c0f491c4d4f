"""Adds, changes and removes a club's seasons."""

from collections.abc import Iterable
from copy import copy
from datetime import date

from django.db import transaction

from games.clubs.selectors import get_organised_club, get_season
from games.clubs.services.repairs import mark_for_analysis
from games.errors import Code, Malformed, Refusal
from games.models import LogAction, Player, Season
from games.models.log import Wording
from games.names import name_key
from games.rules.record import YEARS


@transaction.atomic
def set_season(
    organiser: Player,
    slug: str,
    name: str,
    first_day: date,
    last_day: date,
    season_id: str = "",
    version: str = "",
) -> Season:
    """Adds a season, or changes the one with this id."""
    club = get_organised_club(organiser, slug, lock=True)
    season = Season(club=club, name=name, first_day=first_day, last_day=last_day)
    if old := get_season(club, season_id) if season_id else None:
        season = copy(old)
        if not season.edit(version, name=name, first_day=first_day, last_day=last_day):
            return season
    require_room(season, club.seasons.all())
    save_season(season, old)
    entry = club.log.create(actor=organiser, action=LogAction.SEASON_SET, note=describe(season))
    if old:
        entry.record_changes(_in_words(old), _in_words(season))
    return season


def require_room(season: Season, others: Iterable[Season]) -> None:
    if season.first_day.year not in YEARS or season.last_day.year not in YEARS:
        raise Malformed(f"A season must lie between the years {YEARS[0]} and {YEARS[-1]}.")
    if season.last_day < season.first_day:
        raise Malformed("A season cannot end before it begins.")
    for other in (each for each in others if each != season):
        if other.first_day <= season.last_day and season.first_day <= other.last_day:
            raise Refusal(Code.SEASON_CLASH, f"Those days overlap {describe(other)}.")
        if name_key(other.name) == name_key(season.name):
            raise Refusal(Code.SEASON_CLASH, f"There is already a season called {other}.")


def save_season(season: Season, old: Season | None = None) -> None:
    """Its club is locked."""
    season.save()
    if not old or (old.first_day, old.last_day) != (season.first_day, season.last_day):
        for each in filter(None, (old, season)):
            mark_for_analysis(season.club.matches.filter(each.finished_within))


@transaction.atomic
def remove_season(organiser: Player, slug: str, season_id: str) -> None:
    """Removes a season and its leaderboards. Its matches still count for all time."""
    club = get_organised_club(organiser, slug, lock=True)
    season = get_season(club, season_id)
    club.log.create(actor=organiser, action=LogAction.SEASON_REMOVED, note=describe(season))
    season.delete()


def describe(season: Season) -> str:
    return f"{season} ({season.first_day} to {season.last_day})"


def _in_words(season: Season) -> dict[str, Wording]:
    return {
        "name": [f"“{season.name}”"],
        "first day": [str(season.first_day)],
        "last day": [str(season.last_day)],
    }
