from django.urls import path

from analytics.seasons import api, views

urlpatterns = [
    path("api/v1/clubs/<slug:slug>/season-report/", api.SeasonReportView.as_view()),
    path("clubs/<slug:slug>/season-report/", views.season_page, name="season-report"),
]
