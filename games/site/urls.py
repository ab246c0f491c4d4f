from django.urls import include, path
from django.views.generic import TemplateView

from games.site import api
from games.site.views import operator, pwa, strangers

_api = [
    path("front-page/", api.ListedClubsView.as_view()),
    path("front-page/<slug:slug>/", api.ListedClubView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("invitations/answer/", strangers.answer, name="answer-stranger"),
    path("rules/", TemplateView.as_view(template_name="site/rules.html"), name="rules"),
    path("setup/<slug:code>/", operator.set_up, name="set-up"),
    path("operator/", operator.operator_page, name="operator"),
    path("operator/remove-demo/", operator.remove_demo, name="remove-demo"),
    path("operator/front-page/<slug:slug>/", operator.list_club, name="list-club"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service-worker"),
]
