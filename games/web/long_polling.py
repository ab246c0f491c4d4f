"""Long polls, which are replies that wait for news.

A view that has nothing to say yet attaches a ``LongPoll`` to its reply. The middleware in
config/http/long_polling.py keeps it back until there is news, and then asks the view again.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple, Self

import orjson
from django.core.signing import Signer
from django.db import connection
from django.db.models import Count, Max, OuterRef, Subquery, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from rest_framework import serializers

from games.lib.news import Subject
from games.lib.strict_json import MAX_NUMBER
from games.models import (
    Change,
    Club,
    Feed,
    LogEntry,
    Match,
    Notice,
    Player,
    Reader,
    Seat,
    Status,
    Thread,
    Tournament,
    Unread,
)
from games.models.feeds import FeedEntry
from games.models.notices import NOT_A_TURN

HEADER = "X-Cardclub-Hold"
MAX_SECONDS = 60


class WaitSerializer(serializers.Serializer[Any]):
    wait = serializers.FloatField(
        min_value=0, default=0, help_text=f"Seconds to wait for news; {MAX_SECONDS} at most."
    )

    def validate_wait(self, seconds: float) -> float:
        if not seconds <= MAX_NUMBER:
            raise serializers.ValidationError("A valid number is required.")
        return seconds


class LongPoll(NamedTuple):
    """Asks the server to keep a reply back while each of its subjects is at this version."""

    versions: Mapping[Subject, str]
    seconds: float = 0
    reader: int = 0
    """The player whose limit it counts against, if any."""

    @classmethod
    def for_match(cls, match: Match, seconds: float) -> Self:
        version = f"{match.pk}:{match.last_event}{match.status}{match.revision}"
        return cls({("match", match.pk): version}, seconds)

    @classmethod
    def for_thread(cls, thread: Thread, seconds: float = 0) -> Self:
        return cls({thread.subject: f"{thread.key}#{thread.version}"}, seconds)

    @classmethod
    def for_feed(cls, model: type[FeedEntry], owner: int, last: int, seconds: float) -> Self:
        kind = model.feed_kind()
        return cls({(kind, owner): f"{kind}{owner}@{last}"}, seconds)

    @classmethod
    def for_now(cls, *subjects: Subject, seconds: float = 0) -> Self:
        """Take it before reading what it is about, so that a change between is not missed."""
        versions: dict[Subject, str] = {}
        for kind, keys in _by_kind(subjects).items():
            versions |= zip(((kind, key) for key in keys), _READERS[kind](kind, keys), strict=True)
        return cls(versions, seconds)

    @classmethod
    def from_header(cls, value: str) -> Self:
        *words, seconds, reader = value.split(" ")
        triples = zip(words[::3], words[1::3], words[2::3], strict=True)
        versions = {(kind, int(key)): version for kind, key, version in triples}
        return cls(versions, float(seconds), int(reader))

    @classmethod
    def from_token(cls, token: str) -> Self:
        """Raises ``BadSignature``."""
        return cls.from_header(_signer().unsign(token))

    @property
    def header(self) -> str:
        words = (f"{kind} {key} {version}" for (kind, key), version in self.versions.items())
        return " ".join([*words, str(min(self.seconds, MAX_SECONDS)), str(self.reader)])

    def token_for(self, reader: Reader) -> str:
        """For a page's ``data-watch``. It is signed, since only its reader may watch these."""
        return _signer().sign(self._replace(reader=reader.pk or 0).header)

    def attach_to(self, response: HttpResponseBase, request: HttpRequest) -> None:
        response[HEADER] = self._replace(reader=request.user.pk or 0).header


def _signer() -> Signer:
    return Signer(salt="watch")


def current_versions(subjects: Collection[Subject]) -> set[str]:
    """Returns, for each subject, a short text that names it and changes when there is news."""
    by_kind = _by_kind(subjects).items()
    return {version for kind, keys in by_kind for version in _READERS[kind](kind, keys)}


def _by_kind(subjects: Collection[Subject]) -> dict[str, list[int]]:
    keys = defaultdict(list)
    for kind, key in subjects:
        keys[kind].append(key)
    return keys


def _match_versions(kind: str, ids: list[int]) -> list[str]:
    """Reads them as one value, since thousands of rows would hold up moves."""
    join = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    among, values = _ids_subquery(ids)
    versions = f"{join}(id || ':' || last_event || status || revision, ' ')"
    sql = f"SELECT {versions} FROM {Match._meta.db_table} WHERE id IN ({among})"
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return str(cursor.fetchone()[0] or "").split()


def _inbox_versions(kind: str, ids: list[int]) -> list[str]:
    awaited = defaultdict(list)
    seats = Seat.objects.filter(player__in=RawSQL(*_ids_subquery(ids)), deadline__isnull=False)
    for player, seat, deadline in seats.order_by("pk").values_list("player", "pk", "deadline"):
        awaited[player].append((seat, deadline))
    return [f"{player}@{hash(tuple(awaited.get(player, ())))}" for player in ids]


def _unread_versions(kind: str, ids: list[int]) -> list[str]:
    behind = defaultdict(list)
    rows = Unread.objects.filter(player__in=RawSQL(*_ids_subquery(ids))).order_by("pk")
    for player, thread, version in rows.values_list("player", "thread", "thread__version"):
        behind[player].append((thread, version))
    return [f"{kind}{player}@{hash(tuple(behind.get(player, ())))}" for player in ids]


def _told_versions(kind: str, ids: list[int]) -> list[str]:
    """When each player was last told of something other than a turn."""
    told = Notice.objects.filter(NOT_A_TURN, player=OuterRef("pk")).order_by("-at").values("at")
    players = Player.objects.filter(pk__in=RawSQL(*_ids_subquery(ids)))
    latest = dict(players.values_list("pk", Cast(Subquery(told[:1]), TextField())))
    return [f"{kind}{pk}@{str(latest.get(pk)).replace(' ', 'T')}" for pk in ids]


def _offer_versions(kind: str, ids: list[int]) -> list[str]:
    """Of each club's open seats."""
    offers = Match.objects.filter(club__in=RawSQL(*_ids_subquery(ids)), status=Status.OPEN)
    free = offers.filter(seats__player=None, seats__bot="")
    rows = free.values_list("club").annotate(Count("pk"), Max("pk"))
    stored = {club: f"{count}.{latest}" for club, count, latest in rows}
    return [f"{kind}{pk}@{stored.get(pk)}" for pk in ids]


def _thread_versions(kind: str, ids: list[int]) -> list[str]:
    keys = [f"{kind.removesuffix('-talk')}:{pk}" for pk in ids]
    stored = dict(Thread.objects.filter(key__in=keys).values_list("key", "version"))
    return [f"{key}#{stored.get(key, 0)}" for key in keys]


def _feed_versions(model: type[FeedEntry], kind: str, ids: list[int]) -> list[str]:
    """In this order, so that an entry which is numbered between the two reads is in the second."""
    among = RawSQL(*_ids_subquery(ids))
    new = model._default_manager.filter(number=None, **{f"{model.OWNER}__in": among})
    with_news = set(new.values_list(model.OWNER, flat=True).distinct())
    last = dict(Feed.objects.filter(kind=kind, owner__in=among).values_list("owner", "last"))
    return [f"{kind}{pk}@{'new' if pk in with_news else last.get(pk, 0)}" for pk in ids]


def _last_logged(club: str) -> Subquery:
    return Subquery(LogEntry.objects.filter(club=OuterRef(club)).order_by("-id").values("id")[:1])


def _log_versions(kind: str, ids: list[int]) -> list[str]:
    stored = dict(Club.objects.filter(pk__in=ids).values_list("pk", _last_logged("pk")))
    return [f"{kind}{pk}@{stored.get(pk)}" for pk in ids]


def _tournament_versions(kind: str, ids: list[int]) -> list[str]:
    """A void, a correction or a merge changes the standings too, and each is in the club's log."""
    rows = Tournament.objects.filter(pk__in=ids).values_list("pk", "revision", _last_logged("club"))
    stored = {pk: f"{revision}.{entry}" for pk, revision, entry in rows}
    return [f"{kind}{pk}@{stored.get(pk)}" for pk in ids]


def _ids_subquery(ids: list[int]) -> tuple[str, list[str]]:
    """Makes a subquery with one parameter, which is quicker to send than a thousand."""
    as_json = [orjson.dumps(ids).decode()]
    if connection.vendor == "postgresql":
        return "SELECT json_array_elements_text(%s::json)::bigint", as_json
    return "SELECT value FROM json_each(%s)", as_json


_READERS: dict[str, Callable[[str, list[int]], list[str]]] = {
    "match": _match_versions,
    "inbox": _inbox_versions,
    "unread": _unread_versions,
    "told": _told_versions,
    "offers": _offer_versions,
    "tournament": _tournament_versions,
    "log": _log_versions,
    **{model.feed_kind(): partial(_feed_versions, model) for model in (Notice, Change)},
    **dict.fromkeys(["match-talk", "tournament-talk", "club-talk"], _thread_versions),
}
