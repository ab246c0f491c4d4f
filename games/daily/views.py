"""The button that starts a day's deal."""

from datetime import date

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.daily.services import play_daily
from games.errors import Malformed
from games.web.forms import Form
from games.web.helpers import current_player, post_action


class DayForm(Form):
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])

    def day_asked_for(self) -> date | None:
        if not self.is_valid():
            raise Malformed("A day is written like 2026-03-14.")
        day: date | None = self.cleaned_data["day"]
        return day


@post_action
def play(request: HttpRequest, slug: str) -> HttpResponse:
    day = DayForm(request.POST).day_asked_for()
    return redirect(play_daily(current_player(request), slug, day)[0])
