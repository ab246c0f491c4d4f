from django.urls import include, path

from games.matches.api import actions as action_api
from games.matches.api import matches as match_api
from games.matches.views import actions, detail, new_match, search, waiting
from games.web.authentication import for_visitors

_api = [
    # Routes are tried in order, so the busiest come first.
    path("matches/<slug:id>/moves/", for_visitors(match_api.MovesView.as_view())),
    path("matches/", match_api.MatchesView.as_view()),
    path("matches/<slug:id>/", for_visitors(match_api.MatchView.as_view())),
    path("matches/<slug:id>/events/", for_visitors(match_api.EventsView.as_view())),
    path("matches/<slug:id>/record/", for_visitors(match_api.RecordView.as_view())),
    path("matches/<slug:id>/join/", action_api.JoinView.as_view()),
    path("matches/<slug:id>/decline/", action_api.DeclineView.as_view()),
    path("matches/<slug:id>/leave/", action_api.LeaveView.as_view()),
    path("matches/<slug:id>/start/", action_api.StartView.as_view()),
    path("matches/<slug:id>/cancel/", action_api.CancelView.as_view()),
    path("matches/<slug:id>/resign/", for_visitors(action_api.ResignView.as_view())),
    path("matches/<slug:id>/return/", for_visitors(action_api.ReturnView.as_view())),
    path("matches/<slug:id>/rematch/", action_api.RematchView.as_view()),
    path("matches/<slug:id>/orders/", for_visitors(action_api.OrdersView.as_view())),
    path("matches/<slug:id>/void/", action_api.VoidView.as_view()),
    path("matches/<slug:id>/seats/<int:number>/", action_api.SeatChangeView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("play/", new_match.new_match, name="new-match"),
    path("play/bot/", new_match.play_a_bot, name="play-a-bot"),
    path("waiting/", for_visitors(waiting.waiting)),
    path("matches/", search.own_matches, name="own-matches"),
    path("clubs/<slug:slug>/matches/", search.club_matches, name="club-matches"),
    path("matches/<slug:id>/story/", for_visitors(detail.story_page), name="story"),
    path("matches/<slug:id>/dismiss/", for_visitors(detail.dismiss_sheet), name="dismiss-sheet"),
    path("matches/<slug:id>/move/", for_visitors(actions.move), name="move"),
    path("matches/<slug:id>/join/", actions.join, name="join"),
    path("matches/<slug:id>/leave/", actions.leave, name="leave"),
    path("matches/<slug:id>/cancel/", actions.cancel, name="cancel-match"),
    path("matches/<slug:id>/start/", actions.start, name="start"),
    path("matches/<slug:id>/seats/<int:number>/", actions.change_seat, name="change-seat"),
    path("matches/<slug:id>/orders/", for_visitors(actions.give_orders), name="orders"),
    path("matches/<slug:id>/resign/", for_visitors(actions.resign), name="resign"),
    path("matches/<slug:id>/return/", for_visitors(actions.return_to_match), name="return"),
    path("matches/<slug:id>/rematch/", actions.rematch, name="rematch"),
    path("matches/<slug:id>/void/", actions.void_match, name="void"),
    path("matches/<slug:id>/restore/", actions.restore_match, name="restore"),
]
