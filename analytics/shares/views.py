"""The organisers' page of shares, and the one page of the site that may be framed."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from analytics.shares import services
from analytics.shares.selectors import board_of, get_share
from games.clubs.selectors import get_organised_club
from games.clubs.views import club_context
from games.errors import Refusal
from games.models import Share
from games.rules.registry import game_choices
from games.web.forms import Form
from games.web.helpers import confirm, current_player, handle_form, post_data, redirect_with_message
from games.web.links import shareable_url

# It loads nothing and runs nothing, so a site that frames it has nothing to trick anyone into.
BOARD_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors *"
)


class ShareForm(Form):
    game = forms.ChoiceField(choices=game_choices)
    span = forms.ChoiceField(
        label="Matches from",
        choices=Share.Span.choices,
        help_text="The latest season moves on by itself. Until one has begun, it shows all time.",
    )


@login_required
def shares_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)

    def act(game: str, span: str) -> HttpResponse:
        share, is_new = services.make_share(current_player(request), slug, game, span)
        news = f"The {share} is shared{'' if is_new else ' already'}. Copy its code below."
        return redirect_with_message(request, news, "shares", slug)

    context = club_context(request, slug)
    context["shares"] = [_snippets(request, share) for share in club.shares.all()]
    return handle_form(request, ShareForm(post_data(request)), act, "shares/shares.html", **context)


def _snippets(request: HttpRequest, share: Share) -> dict[str, Any]:
    page, image, json = (
        shareable_url(request, reverse(route, args=[share.public_id]))
        for route in ("board", "board-image", "board-json")
    )
    title = f"{share.club}: {share}"
    frame = format_html(
        '<iframe src="{}" title="{}" height="480" style="width:100%;max-width:480px;border:0">'
        "</iframe>",
        page,
        title,
    )
    picture = format_html('<img src="{}" alt="{}" style="max-width:100%">', image, title)
    # As plain text, so that the page shows them and does not obey them.
    return {"share": share, "frame": frame[:], "picture": picture[:], "json": json}


@login_required
def end_share(request: HttpRequest, slug: str, share: str) -> HttpResponse:
    club = get_organised_club(current_player(request), slug)
    if (found := club.shares.filter(public_id=share).first()) is None:
        return redirect_with_message(request, "That share has ended already.", "shares", slug)

    def act() -> HttpResponse:
        services.end_share(current_player(request), slug, share)
        return redirect_with_message(request, f"The {found} is no longer shared.", "shares", slug)

    return confirm(
        request,
        act,
        heading=f"Stop sharing the {found}?",
        lead="It goes from every site that shows it. If you share it again, it gets new addresses.",
        button="Stop sharing",
        cancel=reverse("shares", args=[slug]),
    )


@require_safe
@never_cache
@xframe_options_exempt
def board_page(request: HttpRequest, share: str) -> HttpResponse:
    """It is drawn with no request, so it is the same for everyone."""
    context: dict[str, Any]
    try:
        context, status = {"board": board_of(get_share(share))}, HTTPStatus.OK
    except Refusal as refusal:
        context, status = {"ended": refusal.detail}, HTTPStatus.NOT_FOUND
    response = render(None, "shares/board.html", context, status=status)
    response["Content-Security-Policy"] = BOARD_POLICY
    return response
