from django.urls import include, path

from analytics.explorer import api, views

_api = [
    path("clubs/<slug:slug>/explorer/", api.ExplorerView.as_view(), name="explorer-json"),
    path("clubs/<slug:slug>/explorer/cases/", api.ExplorerCasesView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("clubs/<slug:slug>/explorer/", views.explorer_page, name="explorer"),
    path("clubs/<slug:slug>/explorer/cases/", views.explorer_cases_page, name="explorer-cases"),
]
