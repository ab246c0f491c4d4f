from django.urls import include, path

from analytics.reviews.api.coach import HintView
from analytics.reviews.api.reviews import ReviewView
from analytics.reviews.views import coach, review
from games.web.authentication import for_visitors

_api = [
    path("matches/<slug:id>/review/", for_visitors(ReviewView.as_view()), name="review-json"),
    path("matches/<slug:id>/hint/", for_visitors(HintView.as_view())),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:id>/review/", for_visitors(review.review_page), name="review"),
    path("matches/<slug:id>/review/<int:n>/", for_visitors(coach.choice_page), name="choice"),
    path("matches/<slug:id>/hint/", for_visitors(coach.hint_page), name="hint"),
]
