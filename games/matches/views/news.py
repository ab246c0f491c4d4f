"""The route that an open page asks, to learn that it is out of date."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.selectors import lookups, match_lists
from games.models import Player
from games.names import clean_line
from games.web.helpers import int_from_query
from games.web.long_polling import LongPoll

MOST_WATCHED = 5


@never_cache
@require_safe
def news(request: HttpRequest) -> HttpResponse:
    """The reply waits while the match's last event, or else the count of waiting ones, is `seen`.

    It also waits on each `watch`, which is a token that a page holds.

    With no login there is no count, which tells a page whose login has ended to stop asking.
    """
    wait, seen = int_from_query(request, "wait", 0), int_from_query(request, "seen", -1)
    player = request.user if isinstance(request.user, Player) else None
    match_id = request.GET.get("match")
    polls = [LongPoll.for_now(("inbox", player.pk))] if player and not match_id else []
    now = waiting = match_lists.count_waiting_on(player) if player else None
    if match_id:
        match = lookups.get_match(request.user, clean_line(match_id))
        polls, now = [LongPoll.for_match(match, wait)], match.last_event
        # A match can be called off, which is no event.
        now = now if request.GET.get("status", match.status) == match.status else None
    watched = [LongPoll.from_token(each) for each in request.GET.getlist("watch")[:MOST_WATCHED]]
    is_unchanged = (now == seen or not polls) and all(each.is_current() for each in watched)
    versions = {key: value for each in polls + watched for key, value in each.versions.items()}
    response = JsonResponse({"waiting": waiting})
    if versions and wait > 0 and is_unchanged:
        LongPoll(versions, wait).attach_to(response, request)
    return response
