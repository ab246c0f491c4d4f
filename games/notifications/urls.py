from django.urls import include, path

from games.notifications import api, views

_api = [
    path("me/channels/", api.ChannelsView.as_view()),
    path("me/channels/<slug:id>/", api.ChannelView.as_view()),
    path("me/channels/<slug:id>/test/", api.ChannelTestView.as_view()),
    path("me/channels/<slug:id>/turn-on/", api.ChannelTurnOnView.as_view()),
    path("me/alerts/", api.AlertsView.as_view()),
    path("me/alerts/<slug:id>/", api.AlertView.as_view()),
    path("me/email/", api.EmailChannelView.as_view()),
    path("me/push/", api.PushView.as_view(), name="push"),
    path("push/renew/", api.PushRenewalView.as_view(), name="renew-push"),
    path("clubs/<slug:slug>/webhook/", api.ClubWebhookView.as_view()),
    path("clubs/<slug:slug>/webhook/test/", api.ClubWebhookTestView.as_view()),
    path("clubs/<slug:slug>/webhook/turn-on/", api.ClubWebhookTurnOnView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("account/alerts/<slug:alert>/dismiss/", views.dismiss_alert, name="dismiss-alert"),
    path("account/email/", views.turn_on_email, name="turn-on-email"),
    path("account/notices/", views.notices_page, name="notices"),
    path("account/notices/<slug:channel>/", views.change_channel, name="change-channel"),
    path("clubs/<slug:slug>/webhook/", views.club_webhook, name="club-webhook"),
    path(
        "clubs/<slug:slug>/webhook/change/", views.change_club_webhook, name="change-club-webhook"
    ),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
