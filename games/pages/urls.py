from django.contrib.auth.views import LoginView
from django.urls import include, path
from django.views.generic import TemplateView

from games.accounts.views import (
    LoginForm,
    change_password,
    forgotten_password,
    log_out,
    reset_password,
    revoke_token,
    tokens_page,
)
from games.clubs.views import (
    found_club,
    log_page,
    new_invite,
    remove_season,
    season_page,
    settings_page,
)
from games.history.views import imports, merging, results
from games.matches.views import actions, detail, new_match, news, search
from games.membership.views import account, manage, signup
from games.notifications.views import (
    change_channel,
    change_club_webhook,
    club_webhook,
    notices_page,
    unsubscribe,
)
from games.site.views import home, operator, pwa
from games.site.views.home import club_page

_club = [
    path("", club_page, name="club"),
    path("matches/", search.club_matches, name="club-matches"),
    path("webhook/", club_webhook, name="club-webhook"),
    path("webhook/change/", change_club_webhook, name="change-club-webhook"),
    path("results/", results.enter_result, name="enter-result"),
    path("imports/", imports.imports_page, name="imports"),
    path("imports/<slug:id>/", imports.import_page, name="import"),
    path("imports/<slug:id>/undo/", imports.undo_import, name="undo-import"),
    path("log/", log_page, name="log"),
    path("manage/", manage.manage_page, name="manage"),
    path("settings/", settings_page, name="club-settings"),
    path("invite/", new_invite, name="new-invite"),
    path("members/<slug:player>/", manage.member_page, name="member"),
    path("members/<slug:player>/remove/", manage.remove_member, name="remove-member"),
    path("guests/<slug:player>/merge/", merging.merge_guest, name="merge"),
    path("seasons/", season_page, name="new-season"),
    path("seasons/<slug:season>/", season_page, name="season"),
    path("seasons/<slug:season>/remove/", remove_season, name="remove-season"),
]

_match = [
    path("", detail.match_page, name="match"),
    path("move/", actions.move, name="move"),
    path("join/", actions.join, name="join"),
    path("leave/", actions.leave, name="leave"),
    path("start/", actions.start, name="start"),
    path("seats/<int:number>/", actions.change_seat, name="change-seat"),
    path("orders/", actions.give_orders, name="orders"),
    path("resign/", actions.resign, name="resign"),
    path("return/", actions.return_to_match, name="return"),
    path("rematch/", actions.rematch, name="rematch"),
    path("correct/", results.correct_result, name="correct-result"),
    path("void/", actions.void_match, name="void"),
    path("restore/", actions.restore_match, name="restore"),
]

_account = [
    path("", account.profile, name="account"),
    path("notices/", notices_page, name="notices"),
    path("notices/<slug:channel>/", change_channel, name="change-channel"),
    path("vacation/", account.vacation, name="vacation"),
    path("tokens/", tokens_page, name="api-tokens"),
    path("tokens/<slug:token>/revoke/", revoke_token, name="revoke-token"),
    path("password/", change_password, name="change-password"),
    path("close/", account.close_account, name="close-account"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path(
        "login/",
        LoginView.as_view(template_name="accounts/login.html", authentication_form=LoginForm),
        name="login",
    ),
    path("logout/", log_out, name="logout"),
    path("signup/", signup.sign_up, name="sign-up"),
    path("join/<slug:code>/", signup.invite, name="invite"),
    path("forgotten/", forgotten_password, name="forgotten"),
    path("reset/<slug:player>/<slug:token>/", reset_password, name="reset"),
    path("account/", include(_account)),
    path("setup/<slug:code>/", operator.set_up, name="set-up"),
    path("operator/", operator.operator_page, name="operator"),
    path("operator/remove-demo/", operator.remove_demo, name="remove-demo"),
    path("rules/", TemplateView.as_view(template_name="site/rules.html"), name="rules"),
    path("play/", new_match.new_match, name="new-match"),
    path("play/bot/", new_match.play_a_bot, name="play-a-bot"),
    path("matches/", search.own_matches, name="own-matches"),
    path("news/", news.news, name="news"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service-worker"),
    path("unsubscribe/<str:token>/", unsubscribe, name="unsubscribe"),
    path("found/", found_club, name="found"),
    path("clubs/<slug:slug>/", include(_club)),
    path("matches/<slug:id>/", include(_match)),
]
