from django.urls import include, path

from games.accounts import api, views

_api = [
    path("tokens/", api.TokensView.as_view(), name="tokens"),
    path("tokens/<slug:id>/", api.TokenView.as_view()),
    path("me/password/", api.PasswordView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("login/", views.log_in, name="login"),
    path("logout/", views.log_out, name="logout"),
    path("forgotten/", views.forgotten_password, name="forgotten"),
    path("reset/<slug:player>/<slug:token>/", views.reset_password, name="reset"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/tokens/", views.tokens_page, name="api-tokens"),
    path("account/tokens/<slug:token>/revoke/", views.revoke_token, name="revoke-token"),
]
