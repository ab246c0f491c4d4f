"""The buttons of the home page's news."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from analytics.news import services
from games.web.helpers import current_player, post_action


@post_action
def clear_news(request: HttpRequest) -> HttpResponse:
    services.clear_news(current_player(request))
    return redirect("home")


@post_action
def decline_offer(request: HttpRequest) -> HttpResponse:
    services.decline_offer(current_player(request))
    return redirect("home")
