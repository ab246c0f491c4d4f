from django.urls import path
from django.views.generic import TemplateView

from games.site.views import home, operator, pwa

urlpatterns = [
    path("", home.home, name="home"),
    path("clubs/<slug:slug>/", home.club_page, name="club"),
    path("rules/", TemplateView.as_view(template_name="site/rules.html"), name="rules"),
    path("setup/<slug:code>/", operator.set_up, name="set-up"),
    path("operator/", operator.operator_page, name="operator"),
    path("operator/remove-demo/", operator.remove_demo, name="remove-demo"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service-worker"),
]
