from django.urls import include, path

from analytics.dashboard import api
from analytics.dashboard.views import club, home, match, player, tournament

_api = [
    path("clubs/<slug:slug>/players/<path:player>/", api.CareerView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/", match.match_page, name="match"),
    path("", home.home, name="home"),
    path("clubs/<slug:slug>/", club.club_page, name="club"),
    path("clubs/<slug:slug>/players/<path:player>/", player.player_page, name="player"),
    path("tournaments/<slug:public_id>/", tournament.tournament_page, name="tournament"),
]
