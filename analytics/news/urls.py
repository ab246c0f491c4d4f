from django.urls import include, path

from analytics.news import api, views

_api = [
    path("me/news/", api.NewsView.as_view()),
    path("me/news/offer/", api.OfferView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("feed/clear/", views.clear_news, name="clear-news"),
    path("account/decline-notices/", views.decline_offer, name="decline-offer"),
]
