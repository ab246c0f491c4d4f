from django.urls import path

from analytics.pages import plotly_script, review, views

urlpatterns = [
    path("matches/<slug:id>/review/", review.review_page, name="review"),
    path("clubs/<slug:slug>/leaderboard/", views.leaderboard, name="leaderboard"),
    path("clubs/<slug:slug>/cards/", views.cards, name="cards"),
    path("clubs/<slug:slug>/players/<str:player>/", views.player_page, name="player"),
    path(plotly_script.PATH, plotly_script.plotly_script, name="plotly"),
]
