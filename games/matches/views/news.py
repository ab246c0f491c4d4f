"""What an open page asks, to learn that it is out of date."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.selectors import lookups, match_lists
from games.models import Player
from games.names import clean_line
from games.web.helpers import whole_number
from games.web.long_polling import Hold


@never_cache
@require_safe
def news(request: HttpRequest) -> HttpResponse:
    """Held back while the match's last event, or else the count of waiting matches, is `seen`.

    With no login there is no count, which tells a page whose login has ended to stop asking.
    """
    wait, seen = whole_number(request, "wait", 0), whole_number(request, "seen", -1)
    player = request.user if isinstance(request.user, Player) else None
    match_id = request.GET.get("match")
    hold = Hold.for_inbox(player, wait) if player and not match_id else None
    now = waiting = match_lists.count_waiting_on(player) if player else None
    if match_id:
        match = lookups.get_match(request.user, clean_line(match_id))
        hold, now = Hold.for_match(match, wait), match.last_event
    response = JsonResponse({"waiting": waiting})
    if hold and wait > 0 and now == seen:
        hold.put_on(response)
    return response
