from django.urls import include, path

from analytics.shares import api, views

_api = [
    path("clubs/<slug:slug>/shares/", api.SharesView.as_view()),
    path("clubs/<slug:slug>/shares/<slug:id>/", api.ShareView.as_view()),
    path("boards/<slug:id>/", api.BoardView.as_view(), name="board-json"),
    path("boards/<slug:id>/board.svg", api.BoardImageView.as_view(), name="board-image"),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("boards/<slug:share>/", views.board_page, name="board"),
    path("clubs/<slug:slug>/shares/", views.shares_page, name="shares"),
    path("clubs/<slug:slug>/shares/<slug:share>/end/", views.end_share, name="end-share"),
]
