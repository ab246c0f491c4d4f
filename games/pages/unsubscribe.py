"""The page behind an email's unsubscribe link. The link itself is the proof of identity."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.models import Kind
from games.notifications.services import channels
from games.notifications.transports.email import read_unsubscribe_token


# Mail programs post here with no CSRF token (RFC 8058). Link scanners only GET, which is harmless.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    channel, kinds_in_email = read_unsubscribe_token(token)
    if request.method == "POST":
        channels.mute(channel, request.POST.getlist("stop") or kinds_in_email or Kind.values)
    return render(
        request, "notifications/unsubscribe.html", {"channel": channel, "kinds": Kind.choices}
    )
