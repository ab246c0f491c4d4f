"""The operator's pages."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.accounts.selectors import require_operator
from games.accounts.services import make_reset_path
from games.clubs.selectors import public_clubs
from games.clubs.views import ClubForm
from games.membership.services.confirmation import ask_to_confirm
from games.membership.views.signup import SignUpForm
from games.names import MAX_LOOKUP_LENGTH
from games.site.selectors import find_demo
from games.site.services import demo, front_page, setup
from games.web.forms import Form, LineField
from games.web.helpers import (
    confirm,
    current_player,
    handle_form,
    post_action,
    post_data,
    redirect_with_message,
)
from games.web.pagination import paginate

CLUBS_A_PAGE = 50


class SetUpForm(SignUpForm, ClubForm):
    field_order = ["username", "password", "email"]


class ResetLinkForm(Form):
    username = LineField(label="The player’s name", max_length=MAX_LOOKUP_LENGTH)


@never_cache
def set_up(request: HttpRequest, code: str) -> HttpResponse:
    setup.check_code(code)

    def act(**fields: str) -> HttpResponse:
        operator, club = setup.set_up(code, **fields)
        ask_to_confirm(operator)
        login(request, operator)
        return redirect_with_message(
            request, f"{club} is ready. Now invite your players.", "manage", club.slug
        )

    return handle_form(
        request,
        SetUpForm(post_data(request)),
        act,
        heading="Set up your club",
        lead="You will be its organiser, and the operator of this server.",
        button="Set it up",
    )


@login_required
@never_cache
def operator_page(request: HttpRequest) -> HttpResponse:
    require_operator(current_player(request))
    clubs = paginate(request, public_clubs().order_by("-is_listed", "name", "pk"), CLUBS_A_PAGE)
    context = {"demo": find_demo(), "clubs": clubs}

    def act(username: str) -> HttpResponse:
        path = make_reset_path(current_player(request), username)
        link = {"form": ResetLinkForm(), "path": path, "name": username}
        return render(request, "site/operator.html", context | link)

    form = ResetLinkForm(post_data(request))
    return handle_form(request, form, act, "site/operator.html", **context)


@post_action
def list_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = front_page.set_listed(current_player(request), slug, is_listed="show" in request.POST)
    news = f"{club} is {'on' if club.is_listed else 'off'} the front page."
    return redirect_with_message(request, news, "operator")


@login_required
def remove_demo(request: HttpRequest) -> HttpResponse:
    require_operator(current_player(request))

    def act() -> HttpResponse:
        demo.remove_demo(current_player(request))
        return redirect_with_message(request, "The demo club is removed.", "operator")

    return confirm(
        request,
        act,
        heading="Remove the demo club?",
        lead="All its matches and its login go for good, and it is not added again.",
        button="Remove it",
    )
