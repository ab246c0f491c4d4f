"""A club's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.selectors import clubs, matches

LISTED = 12


@require_safe
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = clubs.get_club(request.user, slug)
    context = {
        "club": club,
        "invite_code": clubs.invite_code_for(request.user, club),
        "members": clubs.members_of(club),
        "unfinished": matches.unfinished_in(club)[:LISTED],
        "results": matches.results_in(club)[:LISTED],
    }
    return render(request, "games/club.html", context)
