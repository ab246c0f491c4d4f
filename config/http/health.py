"""The health check, which says whether this installation can do its work."""

from http import HTTPStatus

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from config import disk
from config.db.connections import RETRY_SECONDS
from config.http.types import View
from games.lib.pulses import stalled_queues
from games.matches.services import clock
from games.models.pulses import OUTAGE_AFTER, Pulse
from games.web.authentication import find_token


def healthz(request: HttpRequest) -> HttpResponse:
    """Moves go on without a worker, so its stalling fails only a monitor that asks for `strict`."""
    report: dict[str, object] = {"status": "ok", "database": "ok", "worker": "ok"}
    try:
        if stalled := stalled_queues():
            report |= {"status": "degraded", "worker": "stalled", "stalled_queues": stalled}
        # As a move would ask, with a statement that may be prepared.
        find_token("")
        _require_writable()
    except Error:
        report = {"status": "down", "database": "down", "worker": "unknown"}
    if disk.is_full():
        report["disk"] = "full"
        if connection.vendor == "sqlite":
            report |= {"status": "down", "database": "full"}
        elif report["status"] == "ok":
            report["status"] = "degraded"
    fails = report["status"] != "ok" if "strict" in request.GET else report["status"] == "down"
    response = JsonResponse(report, headers={"Cache-Control": "no-store"})
    if fails:
        response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
        response["Retry-After"] = RETRY_SECONDS
    return response


def _require_writable() -> None:
    """A fresh pulse shows it, so a flood of probes writes nothing."""
    if not Pulse.objects.filter(part=Pulse.Part.WEB, at__gt=timezone.now() - OUTAGE_AFTER).exists():
        clock.record_web_pulse()


def health_check_middleware(get_response: View) -> View:
    """A probe comes by plain HTTP to whatever address it has, and must not be sent elsewhere."""

    def answering_probes(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path in settings.HEALTH_PATHS else get_response(request)

    return answering_probes
