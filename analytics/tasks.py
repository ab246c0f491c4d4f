from typing import Any

from celery import shared_task

from analytics.services import catching_up, reviewing
from games.services.background import prompt

CATCH_UP = "analytics.catch_up"


@shared_task(name=CATCH_UP)
def catch_up() -> None:
    """Do one slice of the work, then queue again behind whatever else is waiting."""
    if catching_up.do_a_slice():
        prompt(CATCH_UP)


@shared_task(name=reviewing.TASK)
def review() -> None:
    if reviewing.review_the_next():
        prompt(reviewing.TASK)


def prompt_catch_up(**signal: Any) -> None:
    prompt(CATCH_UP)
