from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from games.pages import clubs, home, matches, unsubscribe

urlpatterns = [
    path("", home.home, name="home"),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("clubs/<slug:slug>/", clubs.club_page, name="club"),
    path("matches/<slug:id>/", matches.match_page, name="match"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
]
