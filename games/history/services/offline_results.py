"""Enters and corrects the result of a game that was played offline, with real cards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.db.models import Max, QuerySet

from games.clubs.selectors import (
    People,
    find_merged_names,
    get_club,
    is_organiser,
    lock_club,
    may_enter_results,
    people_named,
    people_of,
)
from games.clubs.services.guests import unused_guests
from games.errors import Code, Malformed, Refusal
from games.history.formats import sources
from games.history.formats.archive import ArchivedMatch
from games.history.formats.copies import Copy
from games.history.formats.identity import is_same_result
from games.history.formats.near_names import near_matches
from games.history.formats.results.plays import Play
from games.history.formats.results.ranking import Placing
from games.history.selectors.copies import copy_of, stored_copies
from games.history.services import match_rows
from games.history.services.importing.imports import calendar_of
from games.matches.selectors.lookups import (
    find_by_idempotency_key,
    get_match,
    lock_club_match,
)
from games.matches.services.changes import tell_of_change
from games.models import Club, LogAction, Match, NoticeKind, Player, Status, TournamentTable
from games.models.fields import digest_of
from games.models.log import Wording
from games.names import name_key
from games.notifications.services.outbox import notify_club, notify_players
from games.rules.registry import get_game
from games.rules.words import listed

LONG_AGO = timedelta(days=5 * 366)


def get_club_to_report_in(player: Player, slug: str) -> Club:
    club = get_club(player, slug)
    if not may_enter_results(player, club):
        raise Refusal(Code.NOT_ORGANISER, "Only this club's organisers can enter a result.")
    return club


@transaction.atomic
def enter_result(
    reporter: Player, slug: str, game: str, day: date, placings: Sequence[Placing], key: str = ""
) -> Match:
    """With the same ``key``, a result that is sent twice is stored once."""
    club = lock_club(get_club_to_report_in(reporter, slug))
    play, people = parse_play(club, game, day, placings)
    _require_may_report(reporter, club, play, people)
    digest = digest_of([club.pk, _as_copy(club, play, people).spelling, play.scores])
    if earlier := find_by_idempotency_key(reporter, key, digest):
        return earlier

    return store_result(reporter, club, play, people, idempotency_key=key, request_digest=digest)


def store_result(
    reporter: Player, club: Club, play: Play, people: People, **fields: object
) -> Match:
    """Stores a checked play in a locked club, with these fields on its match, and tells of it."""
    (record_id,) = match_rows.UnusedIds(club).for_each([_as_copy(club, play, people)])
    new = replace(_as_match(club, play), record_id=record_id)
    (match,) = match_rows.insert_matches(club, [new], people)
    Match.objects.filter(pk=match.pk).update(creator=reporter, **fields)
    club.log.create(actor=reporter, action=LogAction.RESULT_ENTERED, match=match)
    match = get_match(reporter, match.public_id)
    players = [seat.player for seat in match.seat_list if seat.player]
    notify_players(players, NoticeKind.MATCH_OVER, actor=reporter, match=match)
    notify_club(club, NoticeKind.MATCH_OVER, match=match)
    return match


@transaction.atomic
def correct_result(
    organiser: Player,
    match_id: str,
    game: str,
    day: date,
    placings: Sequence[Placing],
    version: str = "",
) -> Match:
    club, old = lock_club_match(organiser, match_id)
    require_offline_result(old)
    play, people = parse_play(club, game, day, placings, old)
    if is_as_stored(play, people, old):
        return old
    old.require_version(version)
    match_rows.rewrite_match(club, old, _as_match(club, play), people)
    # An organiser's word outlasts the undoing of any import that changed it before.
    old.holders.update(earlier=None)
    match = get_match(organiser, match_id)
    seated = [seat.player_id for seat in old.seat_list if seat.player_id]
    typos = list(unused_guests(club).filter(pk__in=seated))
    entry = club.log.create(actor=organiser, action=LogAction.RESULT_CORRECTED, match=match)
    entry.record_changes(_in_words(old, typos), _in_words(match, typos))
    tell_of_change(entry, match, "has been corrected", formerly=old.seat_list)
    for guest in typos:
        guest.delete()
    return match


def is_as_stored(play: Play, people: People, match: Match) -> bool:
    said = set(zip(map(people.get, play.names), play.ranks, play.scores, strict=True))
    stored = {(seat.player, seat.rank, seat.score) for seat in match.seat_list}
    return (play.game, play.day, said) == (match.game, match.day, stored)


def doubts_about_result(
    reporter: Player,
    club: Club,
    game: str,
    day: date,
    placings: Sequence[Placing],
    correcting: Match | None = None,
) -> tuple[Play, list[str]]:
    """Returns the play, and what the club's history says is more likely a slip than not."""
    play, people = parse_play(club, game, day, placings, correcting)
    _require_may_report(reporter, club, play, people, Code.BAD_SEATING)
    doubts = []
    if day < club.today() - LONG_AGO and not (correcting and correcting.day == day):
        doubts.append(f"That is more than five years ago. Was it really played in {day.year}?")
    strangers = [name for name in play.names if name not in people]
    for name, like in near_matches(strangers, map(str, people_of(club))).items():
        doubts.append(f"{name} would be a new guest, though the club has {like}.")
    evening = (
        _finished_on(club, day)
        .filter(void_reason="")
        .exclude(pk=correcting.pk if correcting else 0)
    )
    copy, others = _as_copy(club, play, people), evening.values_list("pk", flat=True)
    if any(is_same_result(copy, each) for each in stored_copies(club, others)):
        doubts.append("The club has this very result on that day already. Was this another game?")
    return play, doubts


def require_offline_result(match: Match) -> None:
    if not match.is_offline_result:
        raise Refusal(
            Code.HAS_MOVES, "This match's result follows from its moves: void it instead."
        )


def parse_play(
    club: Club,
    game: str,
    day: date,
    placings: Sequence[Placing],
    correcting: Match | None = None,
    table: TournamentTable | None = None,
) -> tuple[Play, People]:
    """Ranks a result, and finds whom it names. At a tournament's table, that is who sat there."""
    today = club.today()
    latest = max(today, correcting.day or today) if correcting else today
    play = Play.of(get_game(game), day, placings, latest)
    # A guest keeps their seat, though a member may since have taken their name.
    seated = [seat.player for seat in correcting.seat_list if seat.player] if correcting else []
    if correcting and correcting.tournament_id:
        table = correcting.tournament_table
    by_key = {each.name_key: each for each in (table.players if table else seated)}
    kept = {name: by_key[name_key(name)] for name in play.names if name_key(name) in by_key}
    people = people_named(club, play.names) | kept
    if clash := find_merged_names(play.names, people):
        raise Malformed(clash)
    if table:
        _require_of_table(play, people, table)
    return play, people


def _require_of_table(play: Play, people: People, table: TournamentTable) -> None:
    """Everyone at the table is in its result, but for those who have withdrawn."""
    tournament, seated = table.tournament, table.players
    if play.game != tournament.game:
        raise Malformed(f"{tournament} is played at {tournament.rules.title}.")
    for name in play.names:
        if people.get(name) not in seated:
            raise Refusal(Code.BAD_SEATING, f"{name} is not at this table: {listed(seated)} are.")
    # Whoever was left out of it at first may have come back since.
    expected = [seat.player for seat in table.match.seat_list] if table.match else seated
    left_out = [each for each in expected if each not in people.values()]
    if missing := tournament.entrants.filter(player__in=left_out, has_withdrawn=False).first():
        raise Refusal(
            Code.BAD_SEATING,
            f"{missing.player} is at this table too. If they did not come, an organiser can "
            "withdraw them, swap them or settle the table.",
        )


def _require_may_report(
    reporter: Player, club: Club, play: Play, people: People, if_absent: Code = Code.NOT_ORGANISER
) -> None:
    if is_organiser(reporter, club):
        return
    if reporter not in people.values():
        raise Refusal(if_absent, "You can enter only a game that you played in: add yourself.")
    for name in play.names:
        if name not in people:
            raise Refusal(
                Code.BAD_SEATING,
                f"The club has no player called {name}. Only an organiser can add a guest.",
            )


def _finished_on(club: Club, day: date) -> QuerySet[Match]:
    start, end = club.span_of(day)
    return club.matches.filter(status=Status.FINISHED, finished_at__gte=start, finished_at__lt=end)


def _as_copy(club: Club, play: Play, people: People) -> Copy:
    return copy_of(club, sources.play_as_match(play, 1, calendar_of(club)), people)


def _as_match(club: Club, play: Play) -> ArchivedMatch:
    # It follows its day's other results, even if it is entered after midnight.
    latest = _finished_on(club, play.day).aggregate(at=Max("finished_at"))["at"]
    if latest and play.day < club.today():
        play = replace(
            play,
            at=max(latest.astimezone(club.midnight_before(play.day).tzinfo).time(), sources.MIDDAY),
        )
    return sources.play_as_match(play, 1, calendar_of(club))


def _in_words(match: Match, leaving: Sequence[Player]) -> dict[str, Wording]:
    """Guests who are about to be deleted stand as plain text."""
    result: list[str | Player] = []
    for seat in sorted(match.seat_list, key=lambda seat: seat.rank or 0):
        who = seat.player if seat.player and seat.player not in leaving else str(seat)
        score = "" if seat.score is None else f" ({seat.score})"
        result += [f"{', ' if result else ''}{ordinal(seat.rank)} ", who, score]
    return {"game": [match.rules.title], "day": [str(match.day)], "result": result}
