"""Deadlines, reminders and expiry. Time counts only while players could have used it."""

import random
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.lib import pulses
from games.lib.failures import log_and_continue
from games.matches.selectors.lookups import locked_matches
from games.matches.services.seating import start_if_ready
from games.matches.services.writer import MatchWriter
from games.models import Abandonment, EventSource, Match, NoticeKind, Pulse, Seat, Status
from games.models.pulses import OUTAGE_AFTER, TICK

# After this much work a tick leaves the rest to the next, which must not be late.
TICK_BUDGET = TICK / 2
MOST_IN_A_TICK = 500


def record_web_pulse() -> None:
    pulses.record_pulse(Pulse.Part.WEB)


def tick() -> bool:
    """Returns whether it left work undone. Any number can run at once, and they share it."""
    now = timezone.now()
    until = _advance_clock()
    if until is None:
        return False
    due = _due_match_ids(until)
    # Each begins somewhere else, or two would want the same matches in the same order.
    random.shuffle(due)
    for match_pk in due:
        with log_and_continue(f"The clock of match {match_pk}"):
            _enforce_deadlines(match_pk, until)
        if timezone.now() - now > TICK_BUDGET:
            return True
    return False


@transaction.atomic
def _advance_clock() -> datetime | None:
    """Returns the play clock's time, without any outage, or None while players cannot move."""
    signs = Pulse.objects.filter(part__in=[Pulse.Part.WEB, Pulse.Part.CLOCK]).order_by("part")
    latest = {pulse.part: pulse for pulse in signs.select_for_update()}
    # Under the lock, or a slower tick would turn the clock back.
    now = timezone.now()
    web = latest.get(Pulse.Part.WEB)
    if web is None or now - web.at > OUTAGE_AFTER:
        return None
    until = min(web.at, now)
    clock = latest.get(Pulse.Part.CLOCK) or Pulse(part=Pulse.Part.CLOCK, at=until)
    # Below zero if the machine's clock was set back, which must not lengthen any turn.
    if abs(gap := until - clock.at) > OUTAGE_AFTER:
        clock.stopped_for += gap
    clock.at = until
    clock.save()
    return until - clock.stopped_for


def _due_match_ids(until: datetime) -> list[int]:
    """Lists the matches with the latest players, and those to remind, expire or start."""
    late = Seat.objects.filter(deadline__lte=until).order_by("deadline")
    to_remind = Seat.objects.filter(remind_at__lte=until).order_by("remind_at")
    expired = Match.objects.filter(expires_at__lte=until)
    unjoined = Seat.objects.filter(match=OuterRef("match"), joined=False)
    gathering = Seat.objects.filter(~Exists(unjoined), here_until__isnull=False).order_by()
    due = [
        late.values_list("match", flat=True),
        to_remind.values_list("match", flat=True),
        expired.values_list("pk", flat=True),
        gathering.values_list("match", flat=True),
    ]
    return list(dict.fromkeys(pk for ids in due for pk in ids[:MOST_IN_A_TICK]))


@transaction.atomic
def _enforce_deadlines(match_pk: int, until: datetime) -> None:
    match = locked_matches(skip_locked=True).filter(pk=match_pk).first()
    if match is None:
        return
    writer = MatchWriter(match)
    if match.expires_at and match.expires_at <= until:
        writer.abandon(Abandonment.EXPIRED)
    elif match.status == Status.ACTIVE:
        for seat in filter(writer.is_attended, writer.seats):
            if seat.deadline and seat.deadline <= until:
                _time_out(writer, seat)
            elif seat.remind_at and seat.remind_at <= until:
                seat.remind_at = None
                writer.outbox.notify(
                    seat, NoticeKind.DEADLINE_NEAR, is_urgent=seat.is_on_last_chance
                )
    else:
        if match.status == Status.OPEN:
            start_if_ready(match, None)
        return
    writer.save()


def _time_out(writer: MatchWriter, seat: Seat) -> None:
    seat.misses += 1
    # Away comes first, so that it counts even if this very move ends the match.
    if seat.misses >= Seat.MISSES_UNTIL_AWAY:
        writer.set_presence(seat, "away", EventSource.TIMEOUT)
    else:
        writer.outbox.notify(seat, NoticeKind.DEADLINE_MISSED, details={"misses": seat.misses})
    writer.move_at_random(seat)
    # Only here, and not on resigning: nobody may choose to have a match count for nothing.
    if not writer.position.is_over and not any(map(writer.is_attended, writer.seats)):
        writer.abandon(Abandonment.UNATTENDED)
