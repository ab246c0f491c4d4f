"""The buttons of a stranger's line on the home page."""

from django.http import HttpRequest, HttpResponse

from games.accounts.selectors import get_account
from games.chat.services import mute
from games.matches.services.lobby import decline_all_from
from games.web.helpers import current_player, post_action, redirect_with_message, run_or_redirect


@post_action
def answer(request: HttpRequest) -> HttpResponse:
    player, name = current_player(request), request.POST.get("name", "")

    def act() -> HttpResponse:
        if "mute" in request.POST:
            news = f"{mute(player, name)} is muted. Undo that under Account."
        else:
            decline_all_from(player, inviter := get_account(name))
            news = f"You have declined to play with {inviter}."
        return redirect_with_message(request, news, "home")

    return run_or_redirect(request, act, "home")
