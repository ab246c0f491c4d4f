"""Adds the seasons that an archive carries, where the club has room for them."""

from collections.abc import Sequence

from games.clubs.services.seasons import require_room, save_season
from games.errors import Refusal
from games.history.formats.archive import ArchivedSeason
from games.history.formats.report import ImportReport
from games.models import Club, Import, Season


def new_seasons(
    club: Club, carried: Sequence[ArchivedSeason], report: ImportReport
) -> list[Season]:
    """Returns them unsaved. One that clashes with the club's own is left out, with a warning."""
    own = list(club.seasons.all()) if carried else []
    same = {(each.name, each.first_day, each.last_day) for each in own}
    new: list[Season] = []
    for each in dict.fromkeys(carried):
        season = Season(club=club, **each._asdict())
        if each not in same:
            try:
                require_room(season, [*own, *new])
            except Refusal as refusal:
                report.warn(f"The season {season} is left out. {refusal.detail}")
            else:
                new.append(season)
    return new


def store_seasons(
    club: Club, carried: Sequence[ArchivedSeason], imported_by: Import | None
) -> None:
    for season in new_seasons(club, carried, ImportReport()):
        season.imported_by = imported_by
        save_season(season)
