from django.urls import include, path

from analytics.ratings import api, views

_api = [
    path("clubs/<slug:slug>/leaderboard/", api.LeaderboardView.as_view()),
    path("clubs/<slug:slug>/champions/", api.ChampionsView.as_view()),
    path("clubs/<slug:slug>/highlights/", api.HighlightsView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("clubs/<slug:slug>/leaderboard/", views.leaderboard, name="leaderboard"),
]
