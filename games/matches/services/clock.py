"""Deadlines, reminders and expiry. Time counts only while players could have used it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.lib import pulses
from games.lib.failures import log_and_continue
from games.matches.selectors.lookups import locked_matches
from games.matches.services.writer import MatchWriter
from games.models import Abandonment, EventSource, Match, NoticeKind, Pulse, Seat, Status

TICK = timedelta(seconds=1)
# A longer silence, from the web servers or from the workers, is an outage.
OUTAGE_AFTER = 2.5 * TICK
MISSES_UNTIL_AWAY = 3
# After this much work a tick leaves the rest to the next, which must not be late.
TICK_BUDGET = TICK / 2


def record_web_pulse() -> None:
    pulses.record_pulse(Pulse.Part.WEB)


def tick() -> None:
    now = timezone.now()
    until = _advance_clock(now)
    if until is None:
        return
    for match_pk in _due_match_ids(until):
        with log_and_continue(f"The clock of match {match_pk}"):
            _enforce_deadlines(match_pk, until)
        if timezone.now() - now > TICK_BUDGET:
            return


@transaction.atomic
def _advance_clock(now: datetime) -> datetime | None:
    """Gives back any outage, and returns until when players could move, or None if they cannot."""
    signs = Pulse.objects.filter(part__in=[Pulse.Part.WEB, Pulse.Part.CLOCK]).order_by("part")
    latest = dict(signs.select_for_update().values_list("part", "at"))
    web = latest.get(Pulse.Part.WEB)
    if web is None or now - web > OUTAGE_AFTER:
        return None
    until = min(web, now)
    if until - (since := latest.get(Pulse.Part.CLOCK, until)) > OUTAGE_AFTER:
        _extend_deadlines(since, until)
    pulses.record_pulse(Pulse.Part.CLOCK, until)
    return until


def _extend_deadlines(since: datetime, now: datetime) -> None:
    awaited = Seat.objects.filter(deadline__isnull=False).values("match")
    unfinished = (
        Match.objects.filter(expires_at__isnull=False).values("pk").union(awaited.order_by())
    )
    matches = list(locked_matches().filter(pk__in=unfinished))
    seats = []
    for match in matches:
        match.expires_at = match.expires_at and match.expires_at + (now - since)
        for seat in match.seat_list:
            if seat.deadline:
                seat.shift_clock(now - _stopped_from(match, seat, since, now))
                seats.append(seat)
    Match.objects.bulk_update([match for match in matches if match.expires_at], ["expires_at"], 200)
    Seat.objects.bulk_update(seats, ["deadline", "remind_at"], 200)


def _stopped_from(match: Match, seat: Seat, since: datetime, now: datetime) -> datetime:
    """Says when the outage began for a clock, which may have started in it or been paused."""
    if match.status == Status.OPEN or not seat.player or not seat.deadline:
        return since
    return min(max(seat.player.clocks_run_from(since), seat.deadline - match.turn_length), now)


def _due_match_ids(until: datetime) -> list[int]:
    """Lists the matches with late players first, and then those to remind or expire."""
    late = Seat.objects.filter(deadline__lte=until).order_by("deadline")
    to_remind = Seat.objects.filter(remind_at__lte=until).order_by("remind_at")
    expired = Match.objects.filter(expires_at__lte=until)
    ids = [*late.values_list("match", flat=True), *to_remind.values_list("match", flat=True)]
    return list(dict.fromkeys([*ids, *expired.values_list("pk", flat=True)]))


@transaction.atomic
def _enforce_deadlines(match_pk: int, until: datetime) -> None:
    match = locked_matches().get(pk=match_pk)
    writer = MatchWriter(match)
    if match.expires_at and match.expires_at <= until:
        writer.abandon(Abandonment.EXPIRED)
    elif match.status == Status.ACTIVE:
        for seat in filter(writer.is_attended, writer.seats):
            if seat.deadline and seat.deadline <= until:
                _time_out(writer, seat)
            elif seat.remind_at and seat.remind_at <= until:
                seat.remind_at = None
                is_last_chance = seat.misses == MISSES_UNTIL_AWAY - 1
                writer.outbox.notify(seat, NoticeKind.DEADLINE_NEAR, is_urgent=is_last_chance)
    else:
        return
    writer.save()


def _time_out(writer: MatchWriter, seat: Seat) -> None:
    seat.misses += 1
    # Away comes first, so that it counts even if this very move ends the match.
    if seat.misses >= MISSES_UNTIL_AWAY:
        writer.set_presence(seat, "away", EventSource.TIMEOUT)
    writer.move_at_random(seat)
    # Only here, and not on resigning: nobody may choose to have a match count for nothing.
    if not writer.position.is_over and not any(map(writer.is_attended, writer.seats)):
        writer.abandon(Abandonment.UNATTENDED)
