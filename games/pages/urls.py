from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from games.pages import (
    account,
    arriving,
    channels,
    clubs,
    home,
    installing,
    match_actions,
    matches,
    new_match,
    news,
    operating,
    organising,
    passwords,
    search,
    unsubscribe,
)

_club = [
    path("", clubs.club_page, name="club"),
    path("matches/", search.club_matches, name="club-matches"),
    path("webhook/", channels.club_webhook, name="club-webhook"),
    path("webhook/change/", channels.change_club_webhook, name="change-club-webhook"),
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
    path("move/", match_actions.move, name="move"),
    path("join/", match_actions.join, name="join"),
    path("leave/", match_actions.leave, name="leave"),
    path("start/", match_actions.start, name="start"),
    path("seats/<int:number>/", match_actions.change_seat, name="change-seat"),
    path("orders/", match_actions.give_orders, name="orders"),
    path("resign/", match_actions.resign, name="resign"),
    path("return/", match_actions.come_back, name="return"),
    path("rematch/", match_actions.rematch, name="rematch"),
    path("void/", organising.void_match, name="void"),
    path("restore/", organising.restore_match, name="restore"),
]

_account = [
    path("", account.profile, name="account"),
    path("notices/", channels.notices, name="notices"),
    path("notices/<slug:channel>/", channels.change_channel, name="change-channel"),
    path("vacation/", account.vacation, name="vacation"),
    path("tokens/", account.tokens, name="api-tokens"),
    path("tokens/<slug:token>/revoke/", account.revoke_token, name="revoke-token"),
    path("password/", passwords.change, name="change-password"),
    path("close/", account.close_account, name="close-account"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", arriving.sign_up, name="sign-up"),
    path("join/<slug:code>/", arriving.invite, name="invite"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<slug:player>/<slug:token>/", passwords.reset, name="reset"),
    path("account/", include(_account)),
    path("setup/<slug:code>/", operating.set_up, name="set-up"),
    path("operator/", operating.operator_page, name="operator"),
    path("operator/remove-demo/", operating.remove_demo, name="remove-demo"),
    path("rules/", TemplateView.as_view(template_name="games/rules.html"), name="rules"),
    path("play/", new_match.new_match, name="new-match"),
    path("play/bot/", new_match.play_a_bot, name="play-a-bot"),
    path("matches/", search.own_matches, name="own-matches"),
    path("news/", news.news, name="news"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("found/", clubs.found, name="found"),
    path("clubs/<slug:slug>/", include(_club)),
    path("matches/<slug:id>/", include(_match)),
]
