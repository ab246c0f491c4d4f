from django.urls import path

from games.api import clubs, matches, players

urlpatterns = [
    path("players/", players.PlayersView.as_view()),
    path("tokens/", players.TokensView.as_view()),
    path("me/", players.MeView.as_view()),
    path("clubs/", clubs.ClubsView.as_view()),
    path("clubs/<slug:slug>/", clubs.ClubView.as_view()),
    path("clubs/<slug:slug>/members/", clubs.MembersView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("matches/<slug:id>/", matches.MatchView.as_view()),
    path("matches/<slug:id>/join/", matches.JoinView.as_view()),
    path("matches/<slug:id>/moves/", matches.MovesView.as_view()),
    path("matches/<slug:id>/events/", matches.EventsView.as_view()),
    path("matches/<slug:id>/record/", matches.RecordView.as_view()),
]
