"""Changing a password, and resetting a forgotten one."""

from typing import Any

from django import forms
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.accounts import services
from games.accounts.selectors import get_token, player_to_reset, tokens_of
from games.lib import mail
from games.lib.rate_limits import address_of
from games.web.forms import Form, LineField, password_field
from games.web.helpers import button, done, form_page, posted, visitor

ENDS_THE_REST = "Your API tokens will stop working, and your other devices will be logged out."


class NewPasswordForm(Form):
    password = password_field("new", label="New password", help_text="At least 8 characters.")


class ChangeForm(NewPasswordForm):
    current = password_field("current", label="Current password")
    field_order = ["current"]


class ForgottenForm(Form):
    name = LineField(label="Your name or email address", max_length=254)


@login_required
def change(request: HttpRequest) -> HttpResponse:
    def act(current: str, password: str) -> HttpResponse:
        services.change(visitor(request), current, password)
        update_session_auth_hash(request, visitor(request))
        return done(request, "Your password is changed.", "account")

    form = ChangeForm(posted(request))
    return form_page(
        request, form, act, heading="Change your password", lead=ENDS_THE_REST, button="Change it"
    )


def forgotten(request: HttpRequest) -> HttpResponse:
    if not mail.is_set_up():
        return render(request, "accounts/no_mail.html")

    def act(name: str) -> HttpResponse:
        services.mail_reset_links(name, address_of(request))
        return done(
            request,
            "If that account has an email address, a link is on its way to it. If it has none, "
            "ask whoever runs this server for a link.",
            "login",
        )

    form = ForgottenForm(posted(request))
    return form_page(request, form, act, heading="Forgotten password", button="Email me a link")


@never_cache
def reset(request: HttpRequest, player: str, token: str) -> HttpResponse:
    def act(password: str) -> HttpResponse:
        login(request, services.reset(player, token, password))
        return done(request, "Your password is changed.", "home")

    heading = f"A new password for {player_to_reset(player, token)}"
    form = NewPasswordForm(posted(request))
    return form_page(request, form, act, heading=heading, lead=ENDS_THE_REST, button="Save it")


class LoginForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, label_suffix="")
        self.fields["username"].label = "Your name"


def log_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        logout(request)
    return redirect("home")


class TokenForm(Form):
    name = LineField(label="What is it for?", max_length=80)
    read_only = forms.BooleanField(label="It can only read", required=False)


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    player = visitor(request)

    def act(name: str, read_only: bool) -> HttpResponse:
        secret = services.issue_token(player, name, read_only)
        context = {"form": TokenForm(), "tokens": tokens_of(player), "secret": secret}
        return render(request, "accounts/tokens.html", context)

    form = TokenForm(posted(request))
    return form_page(request, form, act, "accounts/tokens.html", tokens=tokens_of(player))


@button
def revoke_token(request: HttpRequest, token: str) -> HttpResponse:
    services.revoke_token(get_token(visitor(request), token))
    return done(request, "The token is revoked.", "api-tokens")
