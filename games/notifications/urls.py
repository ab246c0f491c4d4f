from django.urls import include, path

from games.notifications import views
from games.notifications.api import channels, feed

_api = [
    path("me/feed/", feed.FeedView.as_view()),
    path("me/channels/", channels.ChannelsView.as_view()),
    path("me/channels/<slug:id>/", channels.ChannelView.as_view()),
    path("me/channels/<slug:id>/test/", channels.ChannelTestView.as_view()),
    path("me/channels/<slug:id>/turn-on/", channels.ChannelTurnOnView.as_view()),
    path("me/alerts/", channels.AlertsView.as_view()),
    path("me/alerts/<slug:id>/", channels.AlertView.as_view()),
    path("me/email/", channels.EmailChannelView.as_view()),
    path("me/push/", channels.PushView.as_view(), name="push"),
    path("push/renew/", channels.PushRenewalView.as_view(), name="renew-push"),
    path("clubs/<slug:slug>/webhook/", channels.ClubWebhookView.as_view()),
    path("clubs/<slug:slug>/webhook/test/", channels.ClubWebhookTestView.as_view()),
    path("clubs/<slug:slug>/webhook/turn-on/", channels.ClubWebhookTurnOnView.as_view()),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("feed/", views.feed_page, name="feed"),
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
