from django.urls import include, path

from analytics.api import figures as figure_api
from analytics.api.coach import HintView
from analytics.api.reviews import ReviewView
from analytics.views import coach, figures, plotly_script, review

_api = [
    path("matches/<slug:id>/review/", ReviewView.as_view(), name="review-json"),
    path("matches/<slug:id>/hint/", HintView.as_view()),
    path("clubs/<slug:slug>/leaderboard/", figure_api.LeaderboardView.as_view()),
    path("clubs/<slug:slug>/champions/", figure_api.ChampionsView.as_view()),
    path("clubs/<slug:slug>/highlights/", figure_api.HighlightsView.as_view()),
    path("clubs/<slug:slug>/moves.csv", figure_api.MovesView.as_view(), name="moves-csv"),
    path("clubs/<slug:slug>/players/<path:player>/", figure_api.CareerView.as_view()),
    path("clubs/<slug:slug>/cards/", figure_api.CardsView.as_view()),
    path("clubs/<slug:slug>/figures/", figure_api.FiguresView.as_view()),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/", figure_api.FigureView.as_view(), name="figure-json"
    ),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/csv/",
        figure_api.FigureCSVView.as_view(),
        name="figure-csv",
    ),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/review/", review.review_page, name="review"),
    path("matches/<slug:id>/review/<int:n>/", coach.choice_page, name="choice"),
    path("matches/<slug:id>/hint/", coach.hint_page, name="hint"),
    path("clubs/<slug:slug>/leaderboard/", figures.leaderboard, name="leaderboard"),
    path("clubs/<slug:slug>/cards/", figures.cards, name="cards"),
    path("clubs/<slug:slug>/players/<path:player>/", figures.player_page, name="player"),
    path(plotly_script.PATH, plotly_script.plotly_script, name="plotly"),
]
