from celery import shared_task
from django.core.management import call_command

from games.notify import sending, sorting
from games.services import clock, imports, limits, pulses, uploads
from games.services.background import sliced_task

work_on_imports = sliced_task(imports.TASK, imports.work_on_the_next)


@shared_task(name="games.tick")
def tick() -> None:
    """Enforce the deadlines, and hand each channel that has something due to a sender."""
    clock.tick()
    sorting.sort_notices()
    for channel_id in sorting.lease_due_channels():
        send_notices.delay(channel_id)


@shared_task(name="games.send_notices")
def send_notices(channel_id: int) -> None:
    sending.send_due(channel_id)


@shared_task(name="games.tidy")
def tidy() -> None:
    sorting.forget_old_deliveries()
    uploads.forget_old_uploads()
    limits.forget_ended_windows()
    call_command("clearsessions")


@shared_task(name="games.pulse")
def pulse(queue: str) -> None:
    pulses.beat(queue)
