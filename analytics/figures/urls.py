from django.urls import include, path

from analytics.figures import api, views

_api = [
    path("clubs/<slug:slug>/moves.csv", api.MovesView.as_view(), name="moves-csv"),
    path("clubs/<slug:slug>/cards/", api.CardsView.as_view()),
    path("clubs/<slug:slug>/figures/", api.FiguresView.as_view()),
    path("clubs/<slug:slug>/figures/<slug:key>/", api.FigureView.as_view(), name="figure-json"),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/csv/", api.FigureCSVView.as_view(), name="figure-csv"
    ),
    path("clubs/<slug:slug>/figures/<slug:key>/cases/", api.FigureCasesView.as_view()),
    path("games/<slug:game>/figures/", api.LessonsView.as_view(), name="lessons-json"),
    path(
        "games/<slug:game>/figures/<slug:key>/csv/", api.LessonCSVView.as_view(), name="lesson-csv"
    ),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("clubs/<slug:slug>/cards/", views.cards, name="cards"),
    path(
        "clubs/<slug:slug>/figures/<slug:key>/cases/", views.figure_cases_page, name="figure-cases"
    ),
]
