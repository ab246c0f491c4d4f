"""Enters and corrects the result of a game that was played offline, with real cards."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import count

from django.db import transaction

from games.clubs.selectors import People, find_merged_names, get_organised_club, known_people
from games.clubs.services import get_or_create_people, mark_for_analysis
from games.errors import Code, Malformed, Refusal
from games.history.formats import sources
from games.history.formats.archive import ArchivedMatch
from games.history.formats.results.plays import Placing, Play
from games.history.selectors import known_ids
from games.history.services import archives
from games.lib.signals import results_withdrawn
from games.matches.selectors.lookups import find_by_idempotency_key, get_match, lock_club_match
from games.models import Club, LogAction, Match, Player, Seat, Status
from games.models.fields import digest_of
from games.names import name_key
from games.rules.registry import get_game


@transaction.atomic
def enter_result(
    organiser: Player, slug: str, game: str, day: date, placings: Sequence[Placing], key: str = ""
) -> Match:
    """With the same ``key``, a result that is sent twice is stored once."""
    club = get_organised_club(organiser, slug, lock=True)
    play = _parse_play(club, game, day, placings)
    digest = digest_of([club.pk, play.digest, play.scores])
    if earlier := find_by_idempotency_key(organiser, key, digest):
        return earlier

    (match,) = archives.store_batch(club, [_as_new_match(club, play)], iter(()))
    match.creator, match.idempotency_key, match.request_digest = organiser, key, digest
    match.save(update_fields=["creator", "idempotency_key", "request_digest"])
    club.log.create(actor=organiser, action=LogAction.RESULT_ENTERED, match=match)
    return get_match(organiser, match.public_id)


@transaction.atomic
def correct_result(
    organiser: Player, match_id: str, game: str, day: date, placings: Sequence[Placing]
) -> Match:
    club, match = lock_club_match(organiser, match_id)
    require_offline_result(match)
    play = _parse_play(club, game, day, placings)
    corrected = _as_new_match(club, play)
    results_withdrawn.send(Match, matches=[match])

    # It now goes by both results, so neither the old spreadsheet nor a mended one adds it again.
    if play.digest not in match.record_id + match.other_id:
        match.other_id = corrected.record_id
    if match.day != day:
        match.finished_at = corrected.finished_at
    record = corrected.record
    match.game, match.rules_version, match.options = game, record.game.version, record.options
    match.save()
    # Whoever has a seat keeps it, though they may since have left the club.
    seated = {seat.player.name_key: seat.player for seat in match.seat_list if seat.player}
    newcomers = [name for name in play.names if name_key(name) not in seated]
    people = get_or_create_people(club, newcomers) | seated
    _refuse_merged_names(play, people)
    match.seats.all().delete()
    Seat.objects.bulk_create(archives.build_seats(match, corrected, people))
    mark_for_analysis(club.matches.filter(pk=match.pk))
    club.log.create(actor=organiser, action=LogAction.RESULT_CORRECTED, match=match)
    return get_match(organiser, match_id)


def require_offline_result(match: Match) -> None:
    if not match.is_offline_result:
        raise Refusal(
            Code.HAS_MOVES, "This match's result follows from its moves: void it instead."
        )


def _parse_play(club: Club, game: str, day: date, placings: Sequence[Placing]) -> Play:
    play = Play.of(get_game(game), day, placings, club.now().date())
    _refuse_merged_names(play, known_people(club))
    return play


def _refuse_merged_names(play: Play, people: People) -> None:
    if clash := find_merged_names(play.names, people):
        raise Malformed(clash)


def _as_new_match(club: Club, play: Play) -> ArchivedMatch:
    """Gives a play the id that a file would, so that a later import of it adds nothing."""
    repeat = next(n for n in count(1) if not known_ids(club, [sources.record_id_of(play, n)]))
    evening = club.matches.filter(
        status=Status.FINISHED,
        finished_at__gte=club.midnight_before(play.day),
        finished_at__lt=club.midnight_before(play.day + timedelta(days=1)),
    )
    return sources.play_as_match(play, repeat, evening.count() + 1, club.zone)
