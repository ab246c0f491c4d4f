"""A player's own account."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from games.pages.forms import Form, done, form_page, password_field, posted, visitor
from games.services import closing


class PasswordForm(Form):
    password = password_field("current", label="Your password")


@login_required
def close_account(request: HttpRequest) -> HttpResponse:
    def act(password: str) -> HttpResponse:
        closing.close_account(visitor(request), password)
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
