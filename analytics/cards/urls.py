from django.urls import path

from analytics.cards import api, views

urlpatterns = [
    path("api/v1/clubs/<slug:slug>/cards/<slug:card>/", api.CardView.as_view()),
    path("clubs/<slug:slug>/cards/<slug:card>/", views.card_page, name="card"),
]
