"""Replies that wait for news.

A view that has nothing to say yet marks its reply with a ``Hold``. The web server (config/held.py)
keeps the reply back until the subject's mark differs, and then asks the view again.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, Self

from django.db import connection
from django.db.models.expressions import RawSQL
from django.http.response import HttpResponseBase

from games.models import Match, Player, Seat

HEADER = "X-Cardclub-Hold"
MAX_SECONDS = 60

Subject = tuple[str, int]


class Hold(NamedTuple):
    subject: Subject
    mark: str
    seconds: float

    @classmethod
    def for_match(cls, match: Match, seconds: float) -> Self:
        return cls(("match", match.pk), _match_mark(match.last_event, match.status), seconds)

    @classmethod
    def for_inbox(cls, player: Player, seconds: float) -> Self:
        """Take it before reading the inbox, so that a change between the two is not missed."""
        subject = ("inbox", player.pk)
        return cls(subject, current_marks([subject])[subject], seconds)

    @classmethod
    def from_header(cls, value: str) -> Self:
        kind, key, mark, seconds = value.split(" ")
        return cls((kind, int(key)), mark, float(seconds))

    def put_on(self, response: HttpResponseBase) -> None:
        kind, key = self.subject
        response[HEADER] = f"{kind} {key} {self.mark} {min(self.seconds, MAX_SECONDS)}"


def current_marks(subjects: Collection[Subject]) -> dict[Subject, str]:
    """For each subject, a short text that changes when there is news. Two queries at most."""
    marks = dict.fromkeys(subjects, "none")
    if ids := [key for kind, key in subjects if kind == "match"]:
        rows = Match.objects.filter(pk__in=_among(ids)).values_list("pk", "last_event", "status")
        marks |= {("match", pk): _match_mark(last_event, status) for pk, last_event, status in rows}
    if ids := [key for kind, key in subjects if kind == "inbox"]:
        awaited = defaultdict(list)
        seats = Seat.objects.filter(player__in=_among(ids), deadline__isnull=False).order_by("pk")
        for player, seat, deadline in seats.values_list("player", "pk", "deadline"):
            awaited[player].append((seat, deadline))
        marks |= {("inbox", player): str(hash(tuple(rows))) for player, rows in awaited.items()}
    return marks


def _among(ids: list[int]) -> RawSQL:
    """As one parameter. Preparing a thousand, ten times a second, would hold up moves."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT json_array_elements_text(%s::json)::bigint", [json.dumps(ids)])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(ids)])


def _match_mark(last_event: int, status: str) -> str:
    return f"{last_event}{status}"
