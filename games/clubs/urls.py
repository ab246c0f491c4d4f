from django.urls import include, path

from games.clubs import api, views

_api = [
    path("clubs/", api.ClubsView.as_view()),
    path("clubs/<slug:slug>/", api.ClubView.as_view()),
    path("clubs/<slug:slug>/invite/", api.InviteView.as_view()),
    path("clubs/<slug:slug>/invite/qr.svg", api.InviteQRView.as_view(), name="invite-qr"),
    path("clubs/<slug:slug>/log/", api.LogView.as_view()),
    path("clubs/<slug:slug>/guests/", api.GuestsView.as_view()),
    path("clubs/<slug:slug>/guests/<path:player>/", api.GuestView.as_view()),
    path("clubs/<slug:slug>/seasons/", api.SeasonsView.as_view()),
    path("clubs/<slug:slug>/seasons/<path:season>/", api.SeasonView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("found/", views.found_club, name="found"),
    path("clubs/<slug:slug>/log/", views.log_page, name="log"),
    path("clubs/<slug:slug>/settings/", views.settings_page, name="club-settings"),
    path("clubs/<slug:slug>/invite/", views.new_invite, name="new-invite"),
    path("clubs/<slug:slug>/guests/<slug:player>/delete/", views.delete_guest, name="delete-guest"),
    path("clubs/<slug:slug>/seasons/", views.season_page, name="new-season"),
    path("clubs/<slug:slug>/seasons/<slug:season>/", views.season_page, name="season"),
    path(
        "clubs/<slug:slug>/seasons/<slug:season>/remove/", views.remove_season, name="remove-season"
    ),
]
