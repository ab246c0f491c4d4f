"""Long polls, which are replies that wait for news.

A view that has nothing to say yet attaches a ``LongPoll`` to its reply. The middleware in
config/http/long_polling.py keeps it back until there is news, and then asks the view again.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, Self

import orjson
from django.db import connection
from django.db.models.expressions import RawSQL
from django.http.response import HttpResponseBase

from games.models import Match, Player, Seat

HEADER = "X-Cardclub-Hold"
MAX_SECONDS = 60

Subject = tuple[str, int]


class LongPoll(NamedTuple):
    """Asks the server to keep a reply back while its subject is at this version."""

    subject: Subject
    version: str
    seconds: float

    @classmethod
    def for_match(cls, match: Match, seconds: float) -> Self:
        return cls(("match", match.pk), f"{match.pk}:{match.last_event}{match.status}", seconds)

    @classmethod
    def for_inbox(cls, player: Player, seconds: float) -> Self:
        """Take it before reading the inbox, so that a change between the two is not missed."""
        return cls(("inbox", player.pk), _inbox_versions([player.pk])[0], seconds)

    @classmethod
    def from_header(cls, value: str) -> Self:
        kind, key, version, seconds = value.split(" ")
        return cls((kind, int(key)), version, float(seconds))

    def attach_to(self, response: HttpResponseBase) -> None:
        kind, key = self.subject
        response[HEADER] = f"{kind} {key} {self.version} {min(self.seconds, MAX_SECONDS)}"


def current_versions(subjects: Collection[Subject]) -> set[str]:
    """Returns, for each subject, a short text that names it and changes when there is news."""
    matches = [key for kind, key in subjects if kind == "match"]
    inboxes = [key for kind, key in subjects if kind == "inbox"]
    return {*(matches and _match_versions(matches)), *(inboxes and _inbox_versions(inboxes))}


def _match_versions(ids: list[int]) -> list[str]:
    """Reads them as one value, since a thousand rows, ten times a second, would hold up moves."""
    join = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    among, values = _ids_subquery(ids)
    versions = f"{join}(id || ':' || last_event || status, ' ')"
    sql = f"SELECT {versions} FROM {Match._meta.db_table} WHERE id IN ({among})"
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return str(cursor.fetchone()[0] or "").split()


def _inbox_versions(ids: list[int]) -> list[str]:
    awaited = defaultdict(list)
    seats = Seat.objects.filter(player__in=RawSQL(*_ids_subquery(ids)), deadline__isnull=False)
    for player, seat, deadline in seats.order_by("pk").values_list("player", "pk", "deadline"):
        awaited[player].append((seat, deadline))
    return [f"{player}@{hash(tuple(awaited.get(player, ())))}" for player in ids]


def _ids_subquery(ids: list[int]) -> tuple[str, list[str]]:
    """Makes a subquery with one parameter, which is quicker to send than a thousand."""
    as_json = [orjson.dumps(ids).decode()]
    if connection.vendor == "postgresql":
        return "SELECT json_array_elements_text(%s::json)::bigint", as_json
    return "SELECT value FROM json_each(%s)", as_json
