"""Checks a file against a club, and says what storing it would do."""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from games.clubs.selectors import people_named, people_of
from games.history.formats.archive import ArchivedMatch, ArchivedSeason
from games.history.formats.report import ImportReport
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.services.archived_seasons import new_seasons
from games.history.services.archives import filter_new_matches, finish_of, read_batches
from games.models import Club
from games.names import display_name, is_bot, name_key

SAMPLE_SIZE = 10
MAX_NAMES_SHOWN = 500
LIKENESS = 0.75
# Each new name is compared with each known one, so in a large club only some of them are.
MAX_COMPARISONS = 200_000


@dataclass
class Preview(ImportReport):
    """What storing a file would do. Each list of names is of those in the new matches."""

    new: int = 0
    already_there: int = 0
    known_by_id: int = 0
    """Of those already there, the ones that came from a download."""
    new_seasons: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    new_guests: list[str] = field(default_factory=list)
    near_matches: dict[str, str] = field(default_factory=dict)
    """For a new guest, the player whose name is much like theirs."""
    sample: list[str] = field(default_factory=list)

    @property
    def adds_anything(self) -> bool:
        return bool(self.new or self.new_seasons)

    @property
    def is_worth_storing(self) -> bool:
        """A file that adds nothing still keeps its results if an older import is undone."""
        return self.adds_anything or self.already_there > self.known_by_id


def preview_import(
    club: Club, file: MatchReader, progress: ProgressCallback = ignore_progress
) -> Preview:
    preview = Preview()
    named: dict[str, str] = {}
    taken: set[str] = set()
    seasons: list[ArchivedSeason] = []
    for batch, known in read_batches(club, file, preview, progress):
        new = filter_new_matches(batch, known, taken)
        preview.new += len(new)
        preview.already_there += len(batch) - len(new)
        preview.known_by_id += sum(m.is_download for m in batch) - sum(m.is_download for m in new)
        preview.sample += [
            _describe_match(club, match) for match in new[: SAMPLE_SIZE - len(preview.sample)]
        ]
        seasons += [each for match in batch for each in match.seasons]
        if len(named) < MAX_NAMES_SHOWN:
            named = {name_key(n): n for match in new for n in match.names if not is_bot(n)} | named
    preview.new_seasons = [season.name for season in new_seasons(club, seasons, preview)]
    people = people_named(club, named.values())
    for key, name in sorted(named.items()):
        if (person := people.get(name)) is None:
            preview.new_guests.append(name)
        else:
            group = preview.guests if person.is_guest else preview.members
            group.append(str(person) if person.name_key == key else f"{name} (now {person})")
    preview.near_matches = near_matches(preview.new_guests, map(str, people_of(club)))
    return preview


def near_matches(names: Collection[str], known: Iterable[str]) -> dict[str, str]:
    """Maps each name to a known one that it may be a slip, a first name or a fuller form of."""
    plain = {_without_accents(each): each for each in known}
    by_first_name = {key.split()[0]: each for key, each in reversed(plain.items())}
    found, compared = {}, list(plain)[: MAX_COMPARISONS // max(len(names), 1)]
    for name in names:
        key = _without_accents(name)
        close = [plain[each] for each in get_close_matches(key, compared, 1, LIKENESS)]
        if like := next(iter(close), by_first_name.get(key) or plain.get(key.split()[0])):
            found[name] = like
    return found


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each)).strip() or name


def _describe_match(club: Club, match: ArchivedMatch) -> str:
    result = match.record.table_result or match.steps[-1].after
    seats = sorted(zip(result.ranks or (), match.names, result.scores, strict=True))
    placed = ", ".join(
        f"{rank}. {display_name(name)}{'' if score is None else f' ({score})'}"
        for rank, name, score in seats
    )
    day = club.day_of(finish_of(club, match))
    when = f"{day.day} {day:%b %Y}" if day else "Undated"
    return f"{when}, {match.record.game.title}: {placed}"
