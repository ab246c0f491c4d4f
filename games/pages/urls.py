from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from games.pages import account, arriving, clubs, home, matches, organising, unsubscribe

_club = [
    path("", clubs.club_page, name="club"),
    path("log/", clubs.log_page, name="log"),
    path("manage/", organising.manage, name="manage"),
    path("settings/", organising.settings_page, name="club-settings"),
    path("invite/", organising.new_invite, name="new-invite"),
    path("members/<slug:player>/", organising.member_page, name="member"),
    path("members/<slug:player>/remove/", organising.remove_member, name="remove-member"),
    path("guests/<slug:player>/merge/", organising.merge_guest, name="merge"),
    path("seasons/", organising.season_page, name="new-season"),
    path("seasons/<slug:season>/", organising.season_page, name="season"),
    path("seasons/<slug:season>/remove/", organising.remove_season, name="remove-season"),
]

_match = [
    path("", matches.match_page, name="match"),
    path("void/", organising.void_match, name="void"),
    path("restore/", organising.restore_match, name="restore"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", arriving.sign_up, name="sign-up"),
    path("join/<slug:code>/", arriving.invite, name="invite"),
    path("account/close/", account.close_account, name="close-account"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("found/", clubs.found, name="found"),
    path("clubs/<slug:slug>/", include(_club)),
    path("matches/<slug:id>/", include(_match)),
]
