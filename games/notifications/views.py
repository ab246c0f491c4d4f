"""The pages of a player's feed, channels and alerts, a club's webhook, and unsubscribing."""

from collections.abc import Callable

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.clubs.selectors import get_organised_club
from games.lib.outbound import mail
from games.models import Channel
from games.models.fields import max_length_of
from games.models.notices import SENT_KINDS
from games.notifications.selectors import (
    channels_of,
    find_club_webhook,
    get_alert,
    get_channel,
    get_club_webhook,
    news_of,
)
from games.notifications.services import alerts, channels
from games.notifications.transports.email import read_unsubscribe_token
from games.notifications.wording import worded
from games.web.forms import Form
from games.web.helpers import (
    current_player,
    handle_form,
    post_action,
    post_data,
    posted_version,
    redirect_with_message,
    run_or_redirect,
)
from games.web.pagination import paginate

NEWS_PER_PAGE = 30


class WebhookForm(Form):
    url = forms.CharField(
        label="Its address", max_length=max_length_of(Channel, "address"), widget=forms.URLInput
    )
    medium = forms.ChoiceField(
        label="Its format", choices=[(each.value, each.label) for each in Channel.WEBHOOKS[::-1]]
    )


@login_required
@require_safe
def feed_page(request: HttpRequest) -> HttpResponse:
    page = paginate(request, news_of(current_player(request)), NEWS_PER_PAGE)
    return render(request, "notifications/feed.html", {"page": page, "news": worded(page.rows)})


@login_required
def notices_page(request: HttpRequest) -> HttpResponse:
    def act(url: str, medium: str) -> HttpResponse:
        channels.add_webhook(current_player(request), url, medium)
        return redirect_with_message(request, "The webhook is added.", "notices")

    return handle_form(
        request,
        WebhookForm(post_data(request)),
        act,
        "notifications/notices.html",
        channels=channels_of(current_player(request)),
        kinds=SENT_KINDS.items(),
        can_mail=mail.is_configured(),
        has_email=current_player(request).channels.filter(medium=Channel.Medium.EMAIL).exists(),
    )


@post_action
def turn_on_email(request: HttpRequest) -> HttpResponse:
    def act() -> HttpResponse:
        channels.add_email_channel(current_player(request))
        return redirect_with_message(request, "Email notices are on.", "notices")

    return run_or_redirect(request, act, reverse("notices"))


@post_action
def change_channel(request: HttpRequest, channel: str) -> HttpResponse:
    found = get_channel(current_player(request), channel)
    return _change_channel(
        request, found, lambda: channels.remove_channel(found), reverse("notices")
    )


@post_action
def dismiss_alert(request: HttpRequest, alert: str) -> HttpResponse:
    alerts.dismiss_alert(get_alert(current_player(request), alert))
    back = request.POST.get("next", "")
    is_local = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_local else "home")


@login_required
def club_webhook(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)

    def act(url: str, medium: str) -> HttpResponse:
        channels.set_club_webhook(
            current_player(request), slug, url, medium, version=posted_version(request)
        )
        return redirect_with_message(request, "The webhook is set.", "club-webhook", slug)

    channel = find_club_webhook(club)
    context = {
        "club": club,
        "channel": channel,
        "editing": channel or Channel(club=club),
        "kinds": SENT_KINDS.items(),
    }
    return handle_form(
        request, WebhookForm(post_data(request)), act, "notifications/webhook.html", **context
    )


@post_action
def change_club_webhook(request: HttpRequest, slug: str) -> HttpResponse:
    return _change_channel(
        request,
        get_club_webhook(get_organised_club(current_player(request), slug)),
        lambda: channels.remove_club_webhook(current_player(request), slug),
        reverse("club-webhook", args=[slug]),
    )


def _change_channel(
    request: HttpRequest, channel: Channel, remove: Callable[[], None], back: str
) -> HttpResponse:
    def act() -> HttpResponse:
        if "remove" in request.POST:
            remove()
            return redirect_with_message(request, "It is removed.", back)
        # Each of the form's buttons saves its ticks, or they would be lost as the page reloads.
        channels.choose_kinds(channel, request.POST.getlist("kinds"), posted_version(request))
        if "test" in request.POST:
            channels.send_test(channel)
            return redirect_with_message(request, "The test was delivered.", back)
        if "turn_on" in request.POST:
            channels.turn_on(channel)
            return redirect_with_message(request, "It is on again.", back)
        return redirect_with_message(request, "Your choices are saved.", back)

    return run_or_redirect(request, act, back)


# Mail programs post here with no CSRF token (RFC 8058). Link scanners only GET, which is harmless.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    channel, kinds_in_email = read_unsubscribe_token(token)
    if request.method == "POST":
        channels.mute_kinds(channel, request.POST.getlist("stop") or kinds_in_email or SENT_KINDS)
    return render(
        request, "notifications/unsubscribe.html", {"channel": channel, "kinds": SENT_KINDS.items()}
    )
