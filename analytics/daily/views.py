"""The page of a day's deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.daily.selectors.days import day_in
from analytics.daily.selectors.paths import forks_of
from analytics.reviews.services.reviews import review_or_failure
from games.clubs.views import club_context
from games.daily.selectors import DAY, first_day_of, require_dealt, todays_deal, week_of, week_table
from games.daily.views import DayForm
from games.web.links import shareable_url


@never_cache
@require_safe
def daily_page(request: HttpRequest, slug: str) -> HttpResponse:
    context = club_context(request, slug)
    club = context["club"]
    day = day_in(club, request.user, DayForm(request.GET).day_asked_for())
    require_dealt(deal := day.deal)
    if day.finished:
        findings, failure = review_or_failure(day.finished)
        context |= {"forks": forks_of(day, findings), "is_pending": not (findings or failure)}
    today = todays_deal(club).day
    context |= {
        "day": day,
        "deal": deal,
        "today": today,
        "earlier": deal.day - DAY if deal.day > first_day_of(club) else None,
        "later": deal.day + DAY if deal.day < today else None,
        "week": week_table(club, deal.day),
        "week_days": week_of(deal.day),
        "share": day.lines_to_share(shareable_url(request, deal.get_absolute_url())),
        "preview": {"title": f"The {deal}", "text": "The same cards for all. Who plays them best?"},
    }
    return render(request, "daily/day.html", context)
