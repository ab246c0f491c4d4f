from django.urls import path

from analytics.api import reviews, views

urlpatterns = [
    path("matches/<slug:id>/review/", reviews.ReviewView.as_view(), name="review-json"),
    path("clubs/<slug:slug>/leaderboard/", views.LeaderboardView.as_view()),
    path("clubs/<slug:slug>/champions/", views.ChampionsView.as_view()),
    path("clubs/<slug:slug>/players/<str:player>/", views.CareerView.as_view()),
    path("clubs/<slug:slug>/cards/", views.CardsView.as_view()),
    path("clubs/<slug:slug>/figures/", views.FiguresView.as_view()),
    path("clubs/<slug:slug>/figures/<slug:key>/", views.FigureView.as_view(), name="figure-json"),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/csv/",
        views.FigureCSVView.as_view(),
        name="figure-csv",
    ),
]
