"""The health check, which says whether this installation can do its work."""

from http import HTTPStatus

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from config.db.connections import RETRY_SECONDS
from config.http.types import View
from games.lib.pulses import stalled_queues


def healthz(request: HttpRequest) -> HttpResponse:
    """Moves go on without a worker, so its stalling fails only a monitor that asks for `strict`."""
    report: dict[str, object]
    try:
        stalled = stalled_queues()
    except Error:
        report, fails = {"status": "down", "database": "down", "worker": "unknown"}, True
    else:
        report, fails = {"status": "ok", "database": "ok", "worker": "ok"}, False
        if stalled:
            report |= {"status": "degraded", "worker": "stalled", "stalled_queues": stalled}
            fails = "strict" in request.GET
    response = JsonResponse(report, headers={"Cache-Control": "no-store"})
    if fails:
        response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
        response["Retry-After"] = RETRY_SECONDS
    return response


def health_check_middleware(get_response: View) -> View:
    """A probe comes by plain HTTP to whatever address it has, and must not be sent elsewhere."""

    def answering_probes(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path in settings.HEALTH_PATHS else get_response(request)

    return answering_probes
