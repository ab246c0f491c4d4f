from django.urls import path

from analytics.api import views

urlpatterns = [
    path("clubs/<slug:slug>/leaderboard/", views.LeaderboardView.as_view()),
    path("clubs/<slug:slug>/cards/", views.CardsView.as_view()),
]
