"""The count of matches that wait for a player, which an open page asks for when it has changed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.selectors.inboxes import Inbox


@never_cache
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """With no login both are empty, which tells a page whose login has ended to stop asking."""
    inbox = Inbox(request.user)
    return JsonResponse({"waiting": inbox.count if inbox.watch else "", "watch": inbox.watch})
