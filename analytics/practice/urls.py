from django.urls import include, path

from analytics.practice import api, views

_api = [
    path("me/practice/", api.PracticeView.as_view()),
    path("me/practice/<slug:puzzle>/answer/", api.AnswerView.as_view()),
    path("me/progress/", api.ProgressView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("practice/", views.practice_page, name="practice"),
    path("practice/<slug:puzzle>/", views.puzzle_page, name="puzzle"),
]
