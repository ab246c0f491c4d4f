"""A match's page, which ends with its ratings."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.ratings.views import result_ratings
from games.matches.selectors.lookups import get_match
from games.matches.views.detail import render_match


# Never cached, so that the back button cannot bring back the moves of an earlier turn.
@never_cache
@require_safe
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    match = get_match(request.user, id)
    return render_match(request, match, result_ratings(match))
