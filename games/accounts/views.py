"""The pages for logging in, passwords and API tokens."""

from typing import Any

from django import forms
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.accounts import services
from games.accounts.selectors import get_player_to_reset, get_token, tokens_of
from games.lib.outbound import mail
from games.lib.rate_limits import client_network
from games.models import Player, Token
from games.web.forms import PASSWORD_HELP, Form, LineField, password_field
from games.web.helpers import (
    current_player,
    handle_form,
    post_action,
    post_data,
    redirect_with_message,
)

LOGOUT_WARNING = (
    "Your API tokens will stop working, your other devices will be logged out, and notices to "
    "every webhook and device will be turned off."
)
NAME_INPUT = forms.TextInput(
    {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
)


class NewPasswordForm(Form):
    password = password_field("new", label="New password", help_text=PASSWORD_HELP)


class ChangePasswordForm(NewPasswordForm):
    current = password_field("current", label="Current password")
    field_order = ["current"]


class ForgottenPasswordForm(Form):
    name = LineField.like(Player, "email", label="Your name or email address")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    def act(current: str, password: str) -> HttpResponse:
        services.change_password(current_player(request), current, password)
        update_session_auth_hash(request, current_player(request))
        return redirect_with_message(request, "Your password is changed.", "account")

    form = ChangePasswordForm(post_data(request))
    return handle_form(
        request, form, act, heading="Change your password", lead=LOGOUT_WARNING, button="Change it"
    )


def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not mail.is_configured():
        return render(request, "accounts/no_mail.html")

    def act(name: str) -> HttpResponse:
        services.mail_reset_links(name, client_network(request))
        return redirect_with_message(
            request,
            "If that account has a confirmed email address, a link is on its way to it. If not, "
            "ask whoever runs this server for a link.",
            "login",
        )

    form = ForgottenPasswordForm(post_data(request))
    return handle_form(request, form, act, heading="Forgotten password", button="Email me a link")


@never_cache
def reset_password(request: HttpRequest, player: str, token: str) -> HttpResponse:
    def act(password: str) -> HttpResponse:
        login(request, services.reset_password(player, token, password))
        return redirect_with_message(request, "Your password is changed.", "home")

    heading = f"A new password for {get_player_to_reset(player, token)}"
    form = NewPasswordForm(post_data(request))
    return handle_form(request, form, act, heading=heading, lead=LOGOUT_WARNING, button="Save it")


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name or address, and that password, do not go together.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, label_suffix="")
        self.fields["username"] = LineField.like(
            Player, "email", label="Your name or email address", widget=NAME_INPUT
        )


log_in = LoginView.as_view(template_name="accounts/login.html", authentication_form=LoginForm)


def log_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        logout(request)
    return redirect("home")


class TokenForm(Form):
    name = LineField.like(Token, "name", label="What is it for?")
    read_only = forms.BooleanField(label="It can only read", required=False)


@login_required
@never_cache
def tokens_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)

    def act(name: str, read_only: bool) -> HttpResponse:
        secret = services.issue_token(player, name, read_only)
        context = {"form": TokenForm(), "tokens": tokens_of(player), "secret": secret}
        return render(request, "accounts/tokens.html", context)

    form = TokenForm(post_data(request))
    return handle_form(request, form, act, "accounts/tokens.html", tokens=tokens_of(player))


@post_action
def revoke_token(request: HttpRequest, token: str) -> HttpResponse:
    services.revoke_token(get_token(current_player(request), token))
    return redirect_with_message(request, "The token is revoked.", "api-tokens")
