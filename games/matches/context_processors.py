from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.clubs.selectors import home_calendar
from games.matches.views.waiting import Inbox


def inbox(request: HttpRequest) -> dict[str, Inbox]:
    return {"inbox": Inbox(request)}


def calendar(request: HttpRequest) -> dict[str, object]:
    """For the day of a match that is in no club. Likewise, it is read only if one is shown."""
    return {"calendar": SimpleLazyObject(lambda: home_calendar(request.user))}
