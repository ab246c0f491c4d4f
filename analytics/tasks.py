from typing import Any

from analytics.services import catching_up, reviewing
from games.services.background import prompt, sliced_task

CATCH_UP = "analytics.catch_up"


catch_up = sliced_task(CATCH_UP, catching_up.do_a_slice)
review = sliced_task(reviewing.TASK, reviewing.review_the_next)


def prompt_catch_up(**signal: Any) -> None:
    prompt(CATCH_UP)
