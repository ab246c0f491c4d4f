"""The pages for signing up, for following an invite, and for a first game with no account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from games.clubs.selectors import membership_of
from games.lib.outbound import mail
from games.lib.rate_limits import client_network
from games.matches.views.new_match import play_a_bot
from games.membership.selectors import require_not_removed
from games.membership.services import members, signup, visitors
from games.models import Player
from games.names import MAX_NAME_LENGTH
from games.web.forms import PASSWORD_HELP, Form, email_field, password_field
from games.web.helpers import handle_form, post_data, redirect_with_message
from games.web.visitors import COOKIE as VISITOR_COOKIE
from games.web.visitors import visitor_of


class SignUpForm(Form):
    username = forms.CharField(
        label="Your name",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = password_field("new", help_text=PASSWORD_HELP)
    email = email_field("Optional: to hear when it is your turn. You get a link to confirm it.")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if not mail.is_configured():
            del self.fields["email"]


def sign_up_and_log_in(request: HttpRequest, **fields: str) -> None:
    login(request, signup.sign_up(client_network(request), **fields))


@require_http_methods(["GET", "HEAD", "POST"])
def first_game(request: HttpRequest) -> HttpResponse:
    """The welcome page's button, which may be pressed in a tab that is from before a login."""
    if isinstance(request.user, Player):
        return play_a_bot(request)
    if request.method != "POST":
        return redirect("home")
    token = request.COOKIES.get(VISITOR_COOKIE, "")
    begun = visitors.start_first_game(client_network(request), request.POST.get("game"), token)
    response = redirect(begun.match)
    response.set_cookie(
        VISITOR_COOKIE,
        begun.token,
        expires=begun.visitor.forget_at,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    signup.require_open_sign_up()

    def act(**fields: str) -> HttpResponse:
        sign_up_and_log_in(request, **fields)
        onward = request.GET.get("next", "")
        is_local = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if is_local else "home")

    form = SignUpForm(post_data(request))
    return handle_form(request, form, act, "membership/sign_up.html", visitor=visitor_of(request))


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, code: str) -> HttpResponse:
    club = signup.check_invite(client_network(request), code)

    def welcome() -> HttpResponse:
        return redirect_with_message(request, f"Welcome to {club}.", club)

    def sign_up_and_join(**fields: str) -> HttpResponse:
        sign_up_and_log_in(request, **fields, invite_code=code)
        return welcome()

    if not isinstance(request.user, Player):
        form = SignUpForm(post_data(request))
        context = {"club": club, "visitor": visitor_of(request)}
        return handle_form(request, form, sign_up_and_join, "membership/sign_up.html", **context)
    if membership_of(request.user, club):
        return redirect(club)
    require_not_removed(request.user, club)
    if request.method == "POST":
        members.join_club(request.user, club.slug, code)
        return welcome()
    return render(request, "membership/invite.html", {"club": club})
