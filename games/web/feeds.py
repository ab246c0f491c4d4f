"""The API's feeds: lists that a client follows, by the `id` of the last entry that it has."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.errors import Code, Refusal
from games.lib.feeds import number_at, number_new_entries
from games.lib.strict_json import MAX_NUMBER
from games.models.feeds import FeedEntry
from games.web.links import absolute_request_url
from games.web.long_polling import LongPoll, WaitSerializer
from games.web.pagination import CursorPagination, PageSerializer
from games.web.parsers import validated_data

START_AGAIN = "Start again with no `after`."


class AfterQuerySerializer(WaitSerializer):
    after = serializers.IntegerField(
        min_value=-1, max_value=MAX_NUMBER, default=0, help_text="The last `id` that you have."
    )
    limit = serializers.IntegerField(
        min_value=1, max_value=MAX_NUMBER, default=CursorPagination.page_size
    )

    def validate_limit(self, limit: int) -> int:
        return min(limit, CursorPagination.max_page_size)


class FeedPageSerializer(PageSerializer):
    """Oldest first. Subclasses add `results`."""

    latest = serializers.IntegerField(help_text="Send it as `after` to get only what is yet to be.")


def link_after(request: Request, last: int) -> str:
    return replace_query_param(absolute_request_url(request), "after", last)


class FeedRequest:
    """One request for a page of a feed. It is refused if its `after` cannot be followed."""

    def __init__(
        self, request: Request, model: type[FeedEntry], owner: int, kept: timedelta | None = None
    ) -> None:
        self._request, asked = request, validated_data(AfterQuerySerializer, request.query_params)
        self._limit, self._has_more = asked["limit"], False
        after, last = asked["after"], number_new_entries(model, owner)
        oldest = number_at(timezone.now() - kept) if kept else 0
        if kept and 0 < after < oldest:
            raise Refusal(Code.GONE, f"That id is over {kept.days} days old. {START_AGAIN}")
        # A feed that forgets nothing can tell an id that was lost in a restore.
        is_lost = (
            not kept and after > 0 and not model.in_feed_of(owner).filter(number=after).exists()
        )
        if after > last or is_lost:
            raise Refusal(Code.GONE, f"This feed has not given that id. {START_AGAIN}")
        self._span = max(after + 1, oldest), last
        self._latest = last if last >= oldest else 0
        self._poll = LongPoll.for_feed(model, owner, last, asked["wait"])

    def page_of(self, entries: QuerySet[Any]) -> list[Any]:
        found = list(entries.filter(number__range=self._span).order_by("number")[: self._limit + 1])
        self._has_more = len(found) > self._limit
        return found[: self._limit]

    def response(
        self, results: list[dict[str, Any]], *, is_cut: bool = False, also: LongPoll | None = None
    ) -> Response:
        """An empty one waits for an entry, or for news of what ``also`` is about."""
        goes_on = self._has_more or is_cut
        onward = link_after(self._request, results[-1]["id"]) if goes_on else None
        response = Response({"results": results, "next": onward, "latest": self._latest})
        if self._poll.seconds and not results:
            versions = {**self._poll.versions, **(also.versions if also else {})}
            self._poll._replace(versions=versions).attach_to(response, self._request)
        return response
