from django.urls import path

from games.accounts.api import PasswordView, TokensView, TokenView
from games.clubs.api import (
    ClubsView,
    ClubView,
    GuestsView,
    InviteQRView,
    InviteView,
    LogView,
    SeasonsView,
    SeasonView,
)
from games.history.api import downloads, merging, results
from games.matches.api import actions
from games.matches.api.views import EventsView, MatchesView, MatchView, MovesView, RecordView
from games.membership.api import account, members
from games.membership.api.account import PlayersView
from games.notifications.api import (
    ChannelsView,
    ChannelTestView,
    ChannelView,
    ClubWebhookTestView,
    ClubWebhookView,
    PushView,
)

# Routes are tried in order, so the busiest come first.
urlpatterns = [
    path("matches/<slug:id>/moves/", MovesView.as_view()),
    path("matches/", MatchesView.as_view()),
    path("matches/<slug:id>/", MatchView.as_view()),
    path("matches/<slug:id>/events/", EventsView.as_view()),
    path("matches/<slug:id>/record/", RecordView.as_view()),
    path("matches/<slug:id>/join/", actions.JoinView.as_view()),
    path("matches/<slug:id>/decline/", actions.DeclineView.as_view()),
    path("matches/<slug:id>/leave/", actions.LeaveView.as_view()),
    path("matches/<slug:id>/start/", actions.StartView.as_view()),
    path("matches/<slug:id>/cancel/", actions.CancelView.as_view()),
    path("matches/<slug:id>/resign/", actions.ResignView.as_view()),
    path("matches/<slug:id>/return/", actions.ReturnView.as_view()),
    path("matches/<slug:id>/rematch/", actions.RematchView.as_view()),
    path("matches/<slug:id>/orders/", actions.OrdersView.as_view()),
    path("matches/<slug:id>/void/", actions.VoidView.as_view()),
    path("matches/<slug:id>/seats/<int:number>/", actions.SeatChangeView.as_view()),
    path("matches/<slug:id>/result/", results.ResultView.as_view()),
    path("players/", PlayersView.as_view()),
    path("tokens/", TokensView.as_view(), name="tokens"),
    path("tokens/<slug:id>/", TokenView.as_view()),
    path("me/", account.MeView.as_view()),
    path("me/vacation/", account.VacationView.as_view()),
    path("me/channels/", ChannelsView.as_view()),
    path("me/channels/<slug:id>/", ChannelView.as_view()),
    path("me/channels/<slug:id>/test/", ChannelTestView.as_view()),
    path("me/push/", PushView.as_view(), name="push"),
    path("me/password/", PasswordView.as_view()),
    path("clubs/", ClubsView.as_view()),
    path("clubs/<slug:slug>/", ClubView.as_view()),
    path("clubs/<slug:slug>/invite/", InviteView.as_view()),
    path("clubs/<slug:slug>/invite/qr.svg", InviteQRView.as_view(), name="invite-qr"),
    path("clubs/<slug:slug>/log/", LogView.as_view()),
    path("clubs/<slug:slug>/members/", members.MembersView.as_view()),
    path("clubs/<slug:slug>/members/<str:player>/", members.MemberView.as_view()),
    path("clubs/<slug:slug>/guests/", GuestsView.as_view()),
    path("clubs/<slug:slug>/guests/<str:player>/merge/", merging.MergeView.as_view()),
    path("clubs/<slug:slug>/seasons/", SeasonsView.as_view()),
    path("clubs/<slug:slug>/seasons/<slug:season>/", SeasonView.as_view()),
    path("clubs/<slug:slug>/webhook/", ClubWebhookView.as_view()),
    path("clubs/<slug:slug>/webhook/test/", ClubWebhookTestView.as_view()),
    path("clubs/<slug:slug>/results/", results.ResultsView.as_view()),
    path("clubs/<slug:slug>/results.csv", downloads.ResultsCSVView.as_view(), name="results-csv"),
    path(
        "clubs/<slug:slug>/results.xlsx", downloads.ResultsXlsxView.as_view(), name="results-xlsx"
    ),
    path("clubs/<slug:slug>/archive/", downloads.ArchiveView.as_view(), name="archive"),
]
