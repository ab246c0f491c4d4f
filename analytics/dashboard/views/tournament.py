"""A tournament's page, which ends with its race."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.dashboard.charts import race_chart
from games.site.selectors import is_simulated
from games.tournaments.views.pages import tournament_context


@never_cache
@require_safe
def tournament_page(request: HttpRequest, public_id: str) -> HttpResponse:
    context = tournament_context(request, public_id)
    context["is_simulated"] = is_simulated(context["overview"])
    context["chart"] = partial(race_chart, context["overview"])
    return render(request, "tournaments/tournament.html", context)
