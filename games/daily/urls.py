from django.urls import path

from games.daily import views

urlpatterns = [path("clubs/<slug:slug>/daily/play/", views.play, name="play-daily")]
