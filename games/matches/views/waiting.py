"""The count of matches that wait for a player, which an open page asks for when it has changed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.functional import cached_property
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.selectors.match_lists import count_waiting_on
from games.models import Player
from games.web.long_polling import LongPoll


class Inbox:
    """For the title of every page. A template that does not show it costs no query."""

    def __init__(self, request: HttpRequest) -> None:
        # A request that is refused early has no user.
        self._reader = getattr(request, "user", None)

    @cached_property
    def count(self) -> int:
        return count_waiting_on(self._reader) if isinstance(self._reader, Player) else 0

    @cached_property
    def watch(self) -> str:
        if not isinstance(self._reader, Player):
            return ""
        return LongPoll.for_now(("inbox", self._reader.pk)).token_for(self._reader)


@never_cache
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """With no login both are empty, which tells a page whose login has ended to stop asking."""
    inbox = Inbox(request)
    return JsonResponse({"waiting": inbox.count if inbox.watch else "", "watch": inbox.watch})
