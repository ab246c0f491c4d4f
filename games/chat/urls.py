from django.urls import include, path

from games.chat import api, views

_TOPICS = {
    "match": "matches/<slug:id>",
    "tournament": "tournaments/<slug:id>",
    "club": "clubs/<slug:slug>",
}

_api = [
    *(path(f"{at}/messages/", api.MessagesView.as_view(kind=kind)) for kind, at in _TOPICS.items()),
    *(
        path(f"{at}/messages/read/", api.ReadView.as_view(kind=kind))
        for kind, at in _TOPICS.items()
    ),
    path("messages/<int:message>/", api.MessageView.as_view()),
    path("me/unread/", api.UnreadView.as_view()),
    path("me/mutes/", api.MutesView.as_view()),
    path("me/mutes/<path:player>/", api.MuteView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("matches/<slug:address>/talk/", views.talk_page, {"kind": "match"}, name="match-talk"),
    path(
        "tournaments/<slug:address>/talk/",
        views.talk_page,
        {"kind": "tournament"},
        name="tournament-talk",
    ),
    path("clubs/<slug:address>/talk/", views.talk_page, {"kind": "club"}, name="club-talk"),
    path("account/mutes/", views.mutes_page, name="mutes"),
]
