from django.urls import include, path

from games.tournaments.api import tables as table_api
from games.tournaments.api import tournaments as api
from games.tournaments.views import actions, pages, settings, tables

_api = [
    path("", api.TournamentView.as_view()),
    path("qr.svg", api.QRView.as_view(), name="tournament-qr"),
    path("entrants/", api.EntrantsView.as_view()),
    path("entrants/<path:player>/", api.EntrantView.as_view()),
    path("start/", api.StartView.as_view()),
    path("rounds/", api.RoundsView.as_view()),
    path("final/", table_api.FinalView.as_view()),
    path("finish/", api.FinishView.as_view()),
    path("cancel/", api.CancelView.as_view()),
    path("standings/", api.StandingsView.as_view()),
    path("tables/", table_api.TablesView.as_view()),
    path("tables/<slug:table>/result/", table_api.TableResultView.as_view()),
    path("tables/<slug:table>/settle/", table_api.SettleView.as_view()),
    path("tables/<slug:table>/swap/", table_api.SwapView.as_view()),
]

_pages = [
    path("screen/", pages.wall_screen, name="wall-screen"),
    path("settings/", settings.edit_tournament, name="edit-tournament"),
    path("delete/", actions.delete, name="delete-tournament"),
    path("tables/", actions.add_table, name="add-table"),
    path("final/", actions.reseat_final, name="reseat-final"),
    path("enter/", actions.enter, name="enter-tournament"),
    path("entrants/", actions.add_entrants, name="add-entrants"),
    path("entrants/<slug:player>/withdraw/", actions.withdraw, name="withdraw"),
    path("start/", actions.start, name="start-tournament"),
    path("rounds/", actions.seat_round, name="seat-round"),
    path("finish/", actions.finish, name="finish-tournament"),
    path("cancel/", actions.cancel, name="cancel-tournament"),
    path("tables/<slug:table>/result/", tables.enter_result, name="table-result"),
    path("tables/<slug:table>/settle/", tables.settle, name="settle-table"),
    path("tables/<slug:table>/swap/", tables.swap, name="swap-players"),
]

urlpatterns = [
    path("api/v1/clubs/<slug:slug>/tournaments/", api.TournamentsView.as_view()),
    path("api/v1/tournaments/<slug:id>/", include(_api)),
    path("clubs/<slug:slug>/tournaments/", pages.club_tournaments, name="club-tournaments"),
    path("clubs/<slug:slug>/tournaments/new/", settings.new_tournament, name="new-tournament"),
    path("tournaments/<slug:public_id>/", include(_pages)),
]
