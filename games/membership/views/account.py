"""The pages of a player's profile and vacation, and of closing their account."""

from datetime import timedelta

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from games.accounts.selectors import VACATION_A_YEAR, whole_vacation_days_left, with_default_orders
from games.lib.outbound import mail
from games.matches.services.vacations import set_vacation
from games.membership.selectors import closing_warnings
from games.membership.services import account_deletion, confirmation, profiles
from games.models.looks import COLOURS, MARKS
from games.rules.registry import standing_orders
from games.web.forms import Form, email_field, password_field
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    json_from_form,
    post_action,
    post_data,
    posted_version,
    redirect_with_message,
    run_or_redirect,
)


class PasswordForm(Form):
    password = password_field("current", label="Your password")


class ProfileForm(Form):
    colour = forms.ChoiceField(choices=[(each, each) for each in COLOURS], required=False)
    mark = forms.ChoiceField(choices=[(each, each) for each in MARKS], required=False)
    email = email_field("For notices, and to reset your password.")
    password = password_field(
        "current",
        label="Your password",
        required=False,
        help_text="Only to change or remove the address.",
    )


class VacationForm(Form):
    days = forms.IntegerField(label="Days from now", min_value=0, max_value=VACATION_A_YEAR.days)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    before = with_default_orders(player.default_orders)
    # The form sends every order, but one that was left alone is no choice of the player's.
    sent = json_from_form(request, "order").items()
    chosen = {name: value for name, value in sent if value != before.get(name)}

    def act(colour: str, mark: str, email: str | None = None, password: str = "") -> HttpResponse:
        look = {"colour": colour or player.look.colour, "mark": mark or player.look.mark}
        profiles.update_profile(player, email, chosen, password, posted_version(request), look)
        return redirect_with_message(request, "Your profile is saved.", "account")

    form = ProfileForm(post_data(request), initial={"email": player.email, **player.look._asdict()})
    if not mail.is_configured():
        del form.fields["email"], form.fields["password"]
    context = {
        "standing_orders": standing_orders(),
        "orders": before | chosen,
        "can_mail": mail.is_configured(),
        "editing": player,
        "colours": COLOURS.items(),
        "marks": MARKS.items(),
    }
    return handle_form(request, form, act, "membership/profile.html", **context)


@login_required
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    player = current_player(request)
    confirmation.check_token(player, token)

    def act() -> HttpResponse:
        confirmation.confirm_address(player, token)
        return redirect_with_message(request, "Your address is confirmed.", "notices")

    lead = f"Notices and password resets for {player} can then go to {player.email}."
    return confirm(request, act, heading="Confirm your address", lead=lead, button="Confirm it")


@post_action
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    def act() -> HttpResponse:
        confirmation.send_link(current_player(request))
        return redirect_with_message(request, "The link is on its way.", "account")

    return run_or_redirect(request, act, reverse("account"))


@login_required
def vacation(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()

    def act(days: int) -> HttpResponse:
        set_vacation(player, timedelta(days=days))
        return redirect_with_message(
            request, f"Your clocks are {'stopped' if days else 'running'}.", "vacation"
        )

    return handle_form(
        request,
        VacationForm(post_data(request)),
        act,
        "membership/vacation.html",
        until=player.vacation_until if player.is_on_vacation else None,
        days_left=whole_vacation_days_left(player, now),
    )


@login_required
def close_account(request: HttpRequest) -> HttpResponse:
    def act(password: str) -> HttpResponse:
        account_deletion.close_account(current_player(request), password)
        logout(request)
        return redirect_with_message(request, "Your account is closed.", "home")

    return handle_form(
        request,
        PasswordForm(post_data(request)),
        act,
        heading="Close your account",
        lead="This cannot be undone. You resign every match that you are playing, and leave your "
        "clubs. Your past results stay, as those of a nameless former player.",
        warnings=closing_warnings(current_player(request)),
        button="Close my account",
    )
