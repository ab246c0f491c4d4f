"""Changing a password, and resetting a forgotten one."""

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.accounts import services
from games.accounts.selectors import player_to_reset
from games.lib.rate_limits import address_of
from games.notifications.transports import email
from games.web.forms import Form, LineField, password_field
from games.web.helpers import done, form_page, posted, visitor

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
    if not email.is_set_up():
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
