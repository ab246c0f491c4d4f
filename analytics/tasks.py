from typing import Any

from celery import shared_task

from analytics.analyses.catch_up import catch_up_slice
from analytics.news.digests import write_due_digests
from analytics.reviews.services import reviews
from games.lib.queue import enqueue_on_commit, sliced_task

CATCH_UP = "analytics.catch_up"


catch_up_task = sliced_task(CATCH_UP, catch_up_slice)
review_task = sliced_task(reviews.TASK, reviews.process_next_review)
digests_task = shared_task(name="analytics.digests")(write_due_digests)


def enqueue_catch_up(**signal: Any) -> None:
    enqueue_on_commit(CATCH_UP)
