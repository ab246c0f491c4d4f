from django.urls import include, path

from analytics.reviews.api.coach import HintView
from analytics.reviews.api.reviews import ReviewView
from analytics.reviews.views import coach, review

_api = [
    path("matches/<slug:id>/review/", ReviewView.as_view(), name="review-json"),
    path("matches/<slug:id>/hint/", HintView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/review/", review.review_page, name="review"),
    path("matches/<slug:id>/review/<int:n>/", coach.choice_page, name="choice"),
    path("matches/<slug:id>/hint/", coach.hint_page, name="hint"),
]
