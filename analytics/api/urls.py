from django.urls import path

from analytics.api import figures, reviews

urlpatterns = [
    path("matches/<slug:id>/review/", reviews.ReviewView.as_view(), name="review-json"),
    path("clubs/<slug:slug>/leaderboard/", figures.LeaderboardView.as_view()),
    path("clubs/<slug:slug>/champions/", figures.ChampionsView.as_view()),
    path("clubs/<slug:slug>/players/<str:player>/", figures.CareerView.as_view()),
    path("clubs/<slug:slug>/cards/", figures.CardsView.as_view()),
    path("clubs/<slug:slug>/figures/", figures.FiguresView.as_view()),
    path("clubs/<slug:slug>/figures/<slug:key>/", figures.FigureView.as_view(), name="figure-json"),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/csv/",
        figures.FigureCSVView.as_view(),
        name="figure-csv",
    ),
]
