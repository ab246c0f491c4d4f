from django.urls import include, path

from analytics.daily import api, views

_api = [
    path("clubs/<slug:slug>/daily/", api.DailyView.as_view()),
    path("clubs/<slug:slug>/daily/week/", api.WeekView.as_view()),
    path("clubs/<slug:slug>/daily/tricks/", api.TricksView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("clubs/<slug:slug>/daily/", views.daily_page, name="daily"),
]
