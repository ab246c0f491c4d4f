"""What a notice says, in the feed and on a channel alike.

It is worded as it is read, so it keeps no closed account's name. It holds only what an onlooker
may see of a match.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects

from games.models import Notice, NoticeKind


class Wording(NamedTuple):
    text: str
    path: str
    data: dict[str, Any]
    is_current: bool = True
    """False once events have overtaken it. Then the feed still has it, but it is not sent."""
    expires_at: datetime | None = None
    body: Callable[[], list[str]] | None = None
    """Gives the lines that a channel is sent under its text. If there are none, it is not sent."""


Worder = Callable[[Sequence[Notice]], Iterable[Wording]]
"""Words any number of notices, in a fixed number of queries."""


def _word_alerts(notices: Sequence[Notice]) -> Iterator[Wording]:
    prefetch_related_objects(notices, "alert")
    for notice in notices:
        assert notice.alert is not None
        yield Wording(notice.alert.text, notice.alert.path, {"alert": notice.alert.public_id})


WORDERS: dict[str, Worder] = {NoticeKind.ALERT: _word_alerts}
"""By kind. The features above this one add their own, in their app's ``ready``."""


def worded(notices: Sequence[Notice]) -> dict[Notice, Wording]:
    """They stay in their order. Call it in the snapshot that read them."""
    groups = defaultdict(list)
    for notice in notices:
        groups[WORDERS[notice.kind]].append(notice)
    found: dict[Notice, Wording] = {}
    for word, group in groups.items():
        found |= zip(group, word(group), strict=True)
    return {notice: found[notice] for notice in notices}
