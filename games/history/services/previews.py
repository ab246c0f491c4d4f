"""Checks a file against a club, and says what storing it would do."""

from dataclasses import dataclass, field

from games.clubs.selectors import known_people
from games.history.formats.archive import ArchivedMatch
from games.history.formats.report import ImportReport
from games.history.formats.sources import MatchReader, ProgressCallback, ignore_progress
from games.history.services.archives import filter_new_matches, read_batches
from games.models import Club
from games.names import display_name, is_bot, name_key

SAMPLE_SIZE = 10
MAX_NAMES_SHOWN = 500


@dataclass
class Preview(ImportReport):
    """What storing a file would do. Each list of names is of those in the new matches."""

    new: int = 0
    already_there: int = 0
    members: list[str] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    new_guests: list[str] = field(default_factory=list)
    sample: list[str] = field(default_factory=list)


def preview_import(
    club: Club, file: MatchReader, progress: ProgressCallback = ignore_progress
) -> Preview:
    preview, people = Preview(), known_people(club)
    named: dict[str, str] = {}
    taken: set[str] = set()
    for batch in read_batches(club, file, preview, progress):
        new = filter_new_matches(club, batch, taken)
        preview.new += len(new)
        preview.already_there += len(batch) - len(new)
        preview.sample += [
            _describe_match(club, match) for match in new[: SAMPLE_SIZE - len(preview.sample)]
        ]
        if len(named) < MAX_NAMES_SHOWN:
            named = {name_key(n): n for match in new for n in match.names if not is_bot(n)} | named
    for key, name in sorted(named.items()):
        if (person := people.get(key)) is None:
            preview.new_guests.append(name)
        else:
            group = preview.guests if person.is_guest else preview.members
            group.append(str(person) if person.name_key == key else f"{name} (now {person})")
    return preview


def _describe_match(club: Club, match: ArchivedMatch) -> str:
    ranks = (
        match.record.table_result.ranks
        if match.record.table_result
        else match.steps[-1].after.ranks
    )
    placed = ", ".join(
        f"{rank}. {display_name(name)}"
        for rank, name in sorted(zip(ranks or (), match.names, strict=True))
    )
    day = club.day_of(match.finished_at)
    when = f"{day.day} {day:%b %Y}" if day else "Undated"
    return f"{when}, {match.record.game.title}: {placed}"
