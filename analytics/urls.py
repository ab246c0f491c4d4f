from django.urls import include, path

from analytics.charts import plotly_script

urlpatterns = [
    path("", include("analytics.dashboard.urls")),
    path("", include("analytics.ratings.urls")),
    path("", include("analytics.figures.urls")),
    path("", include("analytics.explorer.urls")),
    path("", include("analytics.cards.urls")),
    path("", include("analytics.seasons.urls")),
    path("", include("analytics.reviews.urls")),
    path("", include("analytics.shares.urls")),
    path("", include("analytics.daily.urls")),
    path("", include("analytics.practice.urls")),
    path("", include("analytics.news.urls")),
    path(plotly_script.PATH, plotly_script.plotly_script, name="plotly"),
]
