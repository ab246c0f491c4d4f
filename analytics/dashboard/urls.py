from django.urls import include, path

from analytics.dashboard import api
from analytics.dashboard.views import club, comparison, home, match, player, tournament
from games.web.authentication import for_visitors

_api = [
    path("clubs/<slug:slug>/players/<path:player>/", api.CareerView.as_view()),
    path("clubs/<slug:slug>/compare/", api.ComparisonView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/", for_visitors(match.match_page), name="match"),
    path("", home.home, name="home"),
    path("clubs/<slug:slug>/", club.club_page, name="club"),
    path("clubs/<slug:slug>/players/<path:player>/", player.player_page, name="player"),
    path("clubs/<slug:slug>/compare/", comparison.comparison_page, name="compare"),
    path("tournaments/<slug:public_id>/", tournament.tournament_page, name="tournament"),
]
