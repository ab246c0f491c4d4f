from django.urls import path

from analytics.views import figures, plotly_script, review

urlpatterns = [
    path("matches/<slug:id>/review/", review.review_page, name="review"),
    path("clubs/<slug:slug>/leaderboard/", figures.leaderboard, name="leaderboard"),
    path("clubs/<slug:slug>/cards/", figures.cards, name="cards"),
    path("clubs/<slug:slug>/players/<str:player>/", figures.player_page, name="player"),
    path(plotly_script.PATH, plotly_script.plotly_script, name="plotly"),
]
