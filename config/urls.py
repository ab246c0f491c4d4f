from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

_schema = SpectacularAPIView.as_view(content_negotiation_class=DefaultContentNegotiation)

urlpatterns = [
    # Routes are tried in order, so the busiest come first.
    path("", include("games.matches.urls")),
    path("", include("analytics.urls")),
    path("", include("games.site.urls")),
    # Before clubs, whose route for a guest would take "NAME/merge" for a name.
    path("", include("games.history.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.membership.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.daily.urls")),
    path("api/v1/schema/", _schema, name="schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
    path("admin/", admin.site.urls),
]

handler400 = "config.http.errors.bad_request"
handler404 = "config.http.errors.not_found"
handler500 = "config.http.errors.server_error"
