"""Numbers a feed's entries in the order in which they can be seen.

A row with a lower id can commit after one with a higher, and a reader who followed ids would skip
it. So an entry has no number until a reader finds it committed, and readers take turns to number.
A number is its entry's time in milliseconds, or else the next one free, so it also tells its age.
"""

from datetime import datetime
from itertools import takewhile

from django.db import transaction

from games.lib.snapshots import outside_snapshot
from games.models import Feed
from games.models.bulk import update_models
from games.models.feeds import FeedEntry

# Small, because on SQLite every move waits for a batch.
BATCH_SIZE = 200


def number_at(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def number_new_entries(model: type[FeedEntry], owner: int) -> int:
    """Returns the feed's last number, or 0. No entry will ever be given a lower one."""
    if model.in_feed_of(owner).filter(number=None).exists():
        with outside_snapshot():
            while _number_a_batch(model, owner):
                pass
    feed = Feed.objects.filter(kind=model.feed_kind(), owner=owner)
    return feed.values_list("last", flat=True).first() or 0


@transaction.atomic
def _number_a_batch(model: type[FeedEntry], owner: int) -> bool:
    """Returns whether there may be more."""
    feed, _ = Feed.objects.select_for_update().get_or_create(kind=model.feed_kind(), owner=owner)
    new = model.in_feed_of(owner).filter(number=None).order_by("pk").only("at")
    # It waits for the first alone, or it could deadlock with whoever is deleting several.
    new.select_for_update(no_key=True).first()
    due = list(new.values_list("pk", flat=True)[:BATCH_SIZE])
    free = new.select_for_update(no_key=True, skip_locked=True).in_bulk(due)
    batch = [free[pk] for pk in takewhile(free.__contains__, due)]
    for entry in batch:
        entry.number = feed.last = max(feed.last + 1, number_at(entry.at))
    update_models(batch, ["number"])
    update_models([feed], ["last"])
    return len(batch) < len(due) or len(due) == BATCH_SIZE
