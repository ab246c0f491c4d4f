"""The manifest and service worker, by which a phone installs the site and shows notices."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.notifications.transports import vapid


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"games/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": "Cardclub",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14503b",
        "theme_color": "#14503b",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker looks after the addresses below its own, so this one is not a static file."""
    context = {"push_key": vapid.public_key()}
    return render(request, "site/service-worker.js", context, content_type="text/javascript")
