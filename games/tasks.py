from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from celery import shared_task
from django.core.management import call_command
from django.db import connection

from games.daily.services import close_due_days
from games.history.services.importing import imports, uploads
from games.lib import pulses, rate_limits
from games.lib.failures import log_and_continue
from games.lib.queue import sliced_task
from games.matches.services import clock, playing_out, writer
from games.membership.services import visitors
from games.models.pulses import TICK
from games.notifications.services import alerts, outbox, scheduling, sending
from games.tournaments.services import progress

work_on_imports = sliced_task(imports.TASK, imports.process_next_import)
play_out = sliced_task(writer.PLAY_OUT, playing_out.play_out_next)
forget_notices = sliced_task("games.forget_notices", outbox.delete_old_notices)
_senders = ThreadPoolExecutor(16, "notices")


@shared_task(name="games.tick")
def tick() -> None:
    """Enforces deadlines, moves tournaments and days on, and hands due channels to a sender."""
    has_more = clock.tick()
    progress.advance_due()
    close_due_days()
    has_more |= scheduling.schedule_deliveries()
    for channel_id in scheduling.lease_due_channels():
        send_notices.delay(channel_id)
    # A backlog spreads to every idle worker. SQLite has one writer, whose rests are for moves.
    if has_more and connection.vendor != "sqlite":
        for _ in range(2):
            tick.apply_async(expires=TICK.total_seconds())


@shared_task(name="games.send_notices")
def send_notices(channel_id: int) -> None:
    """It returns at once, so that one worker can serve this queue beside the ticks."""
    _senders.submit(_send_notices, channel_id)


def _send_notices(channel_id: int) -> None:
    # If this fails, the channel's lease runs out and a later tick finds it.
    with closing(connection), log_and_continue(f"The notices of channel {channel_id}"):
        sending.send_due_deliveries(channel_id)


@shared_task(name="games.tidy")
def tidy() -> None:
    scheduling.delete_old_deliveries()
    alerts.delete_old_alerts()
    uploads.delete_old_uploads()
    visitors.forget_visitors()
    rate_limits.delete_ended_windows()
    call_command("clearsessions")


@shared_task(name="games.pulse")
def pulse(queue: str) -> None:
    pulses.record_pulse(queue)
