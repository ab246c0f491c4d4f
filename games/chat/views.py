"""A thread's own page, and the buttons of a thread on any page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from games.chat import selectors, services
from games.clubs.selectors import membership_of
from games.models import Thread
from games.models.fields import digest_of, unguessable_id
from games.names import MAX_LOOKUP_LENGTH
from games.web.forms import Form, LineField
from games.web.helpers import (
    current_player,
    handle_form,
    int_from_query,
    parse_int,
    post_data,
    redirect_with_message,
    run_or_redirect,
)
from games.web.talk import Talk, start_asked_for

# What an open page fetches of its thread, when nothing else on it has changed.
PARTS = {"link": "chat/_link.html", "messages": "chat/_news.html"}


@login_required
@never_cache
def talk_page(request: HttpRequest, kind: str, address: str) -> HttpResponse:
    player = current_player(request)
    thread = selectors.get_thread(player, kind, address)
    if request.method == "POST":
        back = request.POST.get("next", "")
        if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
            back = thread.get_absolute_url()
        return run_or_redirect(request, lambda: _press(request, thread, back), back)
    if "names" in request.GET:
        names = selectors.names_to_mention(player, thread, request.GET["names"])
        return JsonResponse({"names": names})
    before = int_from_query(request, "before", 0)
    talk = Talk(player, thread, before=before, start=start_asked_for(request))
    if (part := request.GET.get("part")) in PARTS:
        return render(request, PARTS[part], {"talk": talk, "is_a_region": True})
    if last := talk.shows_unread_up_to:
        services.mark_read(player, thread, last)
        talk.count_again()
    context: dict[str, Any] = {"talk": talk, "club": thread.club}
    context["membership"] = thread.club and membership_of(player, thread.club)
    return render(request, f"chat/{'club' if kind == 'club' else 'thread'}.html", context)


def _press(request: HttpRequest, thread: Thread, back: str) -> HttpResponse:
    player, sent = current_player(request), request.POST
    if "read" in sent:
        services.mark_read(player, thread, parse_int(sent.get("read"), "read", 0))
        return HttpResponse(status=204)
    if "mute" in sent:
        muted = services.mute(player, sent.get("mute", ""))
        return redirect_with_message(request, f"{muted} is muted. Undo that under Account.", back)
    if "delete" in sent:
        services.delete_message(player, parse_int(sent.get("delete"), "delete", 0))
    else:
        text = sent.get("text", "")
        # A form that is sent twice makes one message, and one that is changed makes another.
        key = digest_of([sent.get("key") or unguessable_id(), text, "announce" in sent])
        services.post_message(player, thread, text, announce="announce" in sent, key=key)
    return redirect(back)


class MuteForm(Form):
    name = LineField(label="A player’s name", max_length=MAX_LOOKUP_LENGTH)


@login_required
def mutes_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)

    def act(name: str) -> HttpResponse:
        (services.unmute if "unmute" in request.POST else services.mute)(player, name)
        return redirect("mutes")

    muted = selectors.muted_by(player)
    return handle_form(request, MuteForm(post_data(request)), act, "chat/mutes.html", muted=muted)
