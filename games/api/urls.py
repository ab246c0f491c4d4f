from django.urls import path

from games.api import channels, clubs, match_actions, matches, players

urlpatterns = [
    path("players/", players.PlayersView.as_view()),
    path("tokens/", players.TokensView.as_view()),
    path("me/", players.MeView.as_view()),
    path("me/vacation/", players.VacationView.as_view()),
    path("me/channels/", channels.ChannelsView.as_view()),
    path("me/channels/<slug:id>/", channels.ChannelView.as_view()),
    path("me/channels/<slug:id>/test/", channels.ChannelTestView.as_view()),
    path("clubs/", clubs.ClubsView.as_view()),
    path("clubs/<slug:slug>/", clubs.ClubView.as_view()),
    path("clubs/<slug:slug>/members/", clubs.MembersView.as_view()),
    path("clubs/<slug:slug>/webhook/", channels.ClubWebhookView.as_view()),
    path("clubs/<slug:slug>/webhook/test/", channels.ClubWebhookTestView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("matches/<slug:id>/", matches.MatchView.as_view()),
    path("matches/<slug:id>/moves/", matches.MovesView.as_view()),
    path("matches/<slug:id>/events/", matches.EventsView.as_view()),
    path("matches/<slug:id>/record/", matches.RecordView.as_view()),
    path("matches/<slug:id>/join/", match_actions.JoinView.as_view()),
    path("matches/<slug:id>/decline/", match_actions.DeclineView.as_view()),
    path("matches/<slug:id>/leave/", match_actions.LeaveView.as_view()),
    path("matches/<slug:id>/start/", match_actions.StartView.as_view()),
    path("matches/<slug:id>/cancel/", match_actions.CancelView.as_view()),
    path("matches/<slug:id>/resign/", match_actions.ResignView.as_view()),
    path("matches/<slug:id>/return/", match_actions.ReturnView.as_view()),
    path("matches/<slug:id>/rematch/", match_actions.RematchView.as_view()),
    path("matches/<slug:id>/orders/", match_actions.OrdersView.as_view()),
    path("matches/<slug:id>/seats/<int:number>/", match_actions.SeatChangeView.as_view()),
]
