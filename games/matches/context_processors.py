from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.clubs.selectors import home_calendar
from games.matches.selectors.inboxes import Inbox


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    # A request that is refused early has no user.
    return {"inbox": Inbox(getattr(request, "user", None))}


def calendar(request: HttpRequest) -> dict[str, object]:
    """For the day of a match that is in no club. Likewise, it is read only if one is shown."""
    return {"calendar": SimpleLazyObject(lambda: home_calendar(request.user))}
