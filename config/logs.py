"""Logs: one line for each event, with nothing in it that a player may not see."""

import logging
import time
import traceback
from pathlib import Path

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from config.http.types import View
from games.lib.failures import OUTAGE_ERRORS

logger = logging.getLogger(__name__)

SHOWN_FRAMES = 8
# Their text tells of the machine. Any other error's may quote the data, and so a hand of cards.
QUOTABLE_ERRORS = (*OUTAGE_ERRORS, OSError)


class OneLineFormatter(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def format(self, record: logging.LogRecord) -> str:
        text = _message(record)
        if record.exc_info and (error := record.exc_info[1]):
            text += f" {_described(error)}"
        at = self.formatTime(record, "%Y-%m-%dT%H:%M:%SZ")
        printable = "".join(c if c.isprintable() else " " for c in text)
        return f"{at} {record.levelname} {record.name}: {' '.join(printable.split())}"


def _message(record: logging.LogRecord) -> str:
    """Django's own message has the path, and Celery's have the error's text or a whole stack."""
    if record.name == "django.security.DisallowedHost":
        return "A request was for an address other than CARDCLUB_URL."
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return f"{_route_of(request)} was answered {getattr(record, 'status_code', 500)}."
    if record.name == "celery.app.trace" and (task := getattr(record, "data", None)):
        return f"The task {task['name']} {task.get('description', 'ended')}."
    if record.name == "celery.beat" and record.exc_info:
        return "The schedule could not send a task: is the broker up?"
    return record.getMessage()


def _described(error: BaseException) -> str:
    kind = type(error).__name__
    if isinstance(error, QUOTABLE_ERRORS):
        kind += f" ({str(error).partition(chr(10))[0]})"
    frames = traceback.extract_tb(error.__traceback__)[::-1]
    own = [frame for frame in frames[1:] if _is_own(frame.filename)]
    places = (
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"
        for frame in [*frames[:1], *own][:SHOWN_FRAMES]
    )
    return f"{kind} at {' < '.join(places)}"


def _is_own(file: str) -> bool:
    root = Path(__file__).parents[1]
    return any(Path(file).is_relative_to(root / name) for name in ("config", "games", "analytics"))


def _route_of(request: HttpRequest) -> str:
    """Returns the route's pattern, since its path may hold an invite, a token or an id."""
    match = request.resolver_match
    unrouted = request.path if request.path in settings.HEALTH_PATHS else "(no route)"
    return f"{request.method} {f'/{match.route}' if match else unrouted}"


def request_log(get_response: View) -> View:
    if not settings.LOG_REQUESTS:
        raise MiddlewareNotUsed

    def logged(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        milliseconds = 1000 * (time.monotonic() - began)
        address, status = request.META.get("REMOTE_ADDR"), response.status_code
        logger.info("%s %s %s %.0f ms", address, _route_of(request), status, milliseconds)
        return response

    return logged
