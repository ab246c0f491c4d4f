"""A player's own account."""

from datetime import timedelta

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.accounts.selectors import VACATION_A_YEAR, whole_vacation_days_left, with_defaults
from games.lib import mail
from games.matches.services.vacations import set_vacation
from games.membership.services import account_deletion, profiles
from games.rules.registry import standing_orders
from games.web.forms import Form, password_field
from games.web.helpers import done, form_page, json_fields, posted, visitor


class PasswordForm(Form):
    password = password_field("current", label="Your password")


class ProfileForm(Form):
    email = forms.EmailField(
        required=False, max_length=254, help_text="For notices, and to reset your password."
    )
    password = password_field(
        "current", label="Your password", required=False, help_text="Only to change the address."
    )


class VacationForm(Form):
    days = forms.IntegerField(label="Days from now", min_value=0, max_value=VACATION_A_YEAR.days)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    player, chosen = visitor(request), json_fields(request, "order")

    def act(email: str | None = None, password: str = "") -> HttpResponse:
        profiles.update_profile(player, email, chosen, password)
        return done(request, "Your profile is saved.", "account")

    form = ProfileForm(posted(request), initial={"email": player.email})
    if not mail.is_set_up():
        del form.fields["email"], form.fields["password"]
    orders = with_defaults(player.default_orders | chosen)
    context = {"standing_orders": standing_orders(), "orders": orders}
    return form_page(request, form, act, "membership/profile.html", **context)


@login_required
def vacation(request: HttpRequest) -> HttpResponse:
    player, now = visitor(request), timezone.now()

    def act(days: int) -> HttpResponse:
        set_vacation(player, timedelta(days=days))
        return done(request, f"Your clocks are {'stopped' if days else 'running'}.", "vacation")

    return form_page(
        request,
        VacationForm(posted(request)),
        act,
        "membership/vacation.html",
        until=player.vacation_until if player.is_on_vacation else None,
        days_left=whole_vacation_days_left(player, now),
    )


@login_required
def close_account(request: HttpRequest) -> HttpResponse:
    def act(password: str) -> HttpResponse:
        account_deletion.close_account(visitor(request), password)
        logout(request)
        return done(request, "Your account is closed.", "home")

    return form_page(
        request,
        PasswordForm(posted(request)),
        act,
        heading="Close your account",
        lead="This cannot be undone. You resign every match that you are playing, and leave your "
        "clubs. Your past results stay, as those of a nameless former player.",
        button="Close my account",
    )
