from typing import Any

from analytics.services import reviews
from analytics.services.catch_up import do_a_slice
from games.lib.queue import prompt, sliced_task

CATCH_UP = "analytics.catch_up"


catch_up = sliced_task(CATCH_UP, do_a_slice)
review = sliced_task(reviews.TASK, reviews.review_the_next)


def prompt_catch_up(**signal: Any) -> None:
    prompt(CATCH_UP)
