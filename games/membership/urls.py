from django.urls import include, path

from games.membership.api.account import (
    ConfirmEmailView,
    MeView,
    PlayersView,
    ResendConfirmationView,
    VacationView,
)
from games.membership.api.members import MembersView, MemberView, RemovalsView, RemovalView
from games.membership.api.visitors import VisitorsView
from games.membership.views import account, manage, signup

_api = [
    path("players/", PlayersView.as_view()),
    path("visitors/", VisitorsView.as_view()),
    path("me/", MeView.as_view()),
    path("me/email/confirm/", ConfirmEmailView.as_view()),
    path("me/email/resend/", ResendConfirmationView.as_view()),
    path("me/vacation/", VacationView.as_view()),
    path("clubs/<slug:slug>/members/", MembersView.as_view()),
    path("clubs/<slug:slug>/members/<path:player>/", MemberView.as_view()),
    path("clubs/<slug:slug>/removed/", RemovalsView.as_view()),
    path("clubs/<slug:slug>/removed/<path:player>/", RemovalView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("signup/", signup.sign_up, name="sign-up"),
    path("try/", signup.first_game, name="first-game"),
    path("join/<slug:code>/", signup.invite, name="invite"),
    path("account/", account.profile, name="account"),
    path("account/email/confirm/<str:token>/", account.confirm_email, name="confirm-email"),
    path("account/email/resend/", account.resend_confirmation, name="resend-confirmation"),
    path("account/vacation/", account.vacation, name="vacation"),
    path("account/close/", account.close_account, name="close-account"),
    path("clubs/<slug:slug>/manage/", manage.manage_page, name="manage"),
    path("clubs/<slug:slug>/members/<slug:player>/", manage.member_page, name="member"),
    path(
        "clubs/<slug:slug>/members/<slug:player>/remove/",
        manage.remove_member,
        name="remove-member",
    ),
    path("clubs/<slug:slug>/removed/<slug:player>/readmit/", manage.readmit, name="readmit"),
]
