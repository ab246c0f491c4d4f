"""The API of a player's channels and alerts, and of a club's webhook."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_organised_club
from games.models import Alert, Channel, Token
from games.models.notices import SENT_KINDS
from games.notifications.selectors import (
    alerts_of,
    channels_of,
    get_alert,
    get_channel,
    get_club_webhook,
)
from games.notifications.services import alerts, channels
from games.notifications.transports import push, vapid
from games.web.authentication import authenticated_player, full_access_player
from games.web.parsers import IF_MATCH, StringField, if_match, validated_data


def _kinds_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(list(SENT_KINDS)), **options)


class KindsSerializer(serializers.Serializer[Any]):
    kinds = _kinds_field(help_text="The notices that the channel carries.")


class NewWebhookSerializer(serializers.Serializer[Any]):
    url = StringField.like(Channel, "address")
    format = serializers.ChoiceField(
        [medium.value for medium in Channel.WEBHOOKS], default=Channel.Medium.JSON, source="medium"
    )
    kinds = _kinds_field(
        required=False, help_text="By default, all but `daily_winner` and `digest`."
    )


class ChannelSerializer(KindsSerializer):
    id = serializers.CharField(source="public_id")
    format = serializers.ChoiceField(Channel.Medium.values, source="medium")
    address = serializers.CharField()
    secret = serializers.CharField(help_text="Signs a webhook's requests.")
    status = serializers.ChoiceField(
        Channel.Status.values,
        help_text="`off` once its receiver is gone or your password has changed; "
        "`unconfirmed` until an email address is.",
    )
    last_error = serializers.CharField(help_text="Why it is off, or why the latest attempt failed.")
    version = serializers.CharField()


class PushKeySerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField()


class SubscriptionKeysSerializer(serializers.Serializer[Any]):
    p256dh = StringField(max_length=100)
    auth = StringField(max_length=100)


class SubscriptionSerializer(serializers.Serializer[Any]):
    endpoint = StringField.like(Channel, "address")
    keys = SubscriptionKeysSerializer()


class RenewalSerializer(serializers.Serializer[Any]):
    old = SubscriptionSerializer()
    new = SubscriptionSerializer()


class AlertSerializer(serializers.Serializer[Alert]):
    id = serializers.CharField(source="public_id")
    text = serializers.CharField()
    url = serializers.SerializerMethodField()
    at = serializers.DateTimeField()

    def get_url(self, alert: Alert) -> str:
        return f"{settings.SITE_URL}{alert.path}"


def _subscription(sent: dict[str, Any]) -> push.Subscription:
    return push.parse_subscription(sent["endpoint"], **sent["keys"])


def _no_content() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


class ChannelsView(ListAPIView[Channel]):
    """Your channels. Giving your profile an address adds one for email."""

    serializer_class = ChannelSerializer
    queryset = Channel.objects.none()

    def get_queryset(self) -> QuerySet[Channel]:
        return channels_of(full_access_player(self.request))

    @extend_schema(request=NewWebhookSerializer, responses={201: ChannelSerializer})
    def post(self, request: Request) -> Response:
        """Add a webhook."""
        asked = validated_data(NewWebhookSerializer, request.data)
        channel = channels.add_webhook(authenticated_player(request), **asked)
        return Response(ChannelSerializer(channel).data, status.HTTP_201_CREATED)


class ChannelView(APIView):
    @extend_schema(request=KindsSerializer, responses=ChannelSerializer, parameters=[IF_MATCH])
    def put(self, request: Request, id: str) -> Response:
        """Choose the notices that a channel carries."""
        channel = get_channel(authenticated_player(request), id)
        kinds = validated_data(KindsSerializer, request.data)["kinds"]
        channels.choose_kinds(channel, kinds, if_match(request))
        return Response(ChannelSerializer(channel).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Remove a channel. An email address stays on your profile, for password resets."""
        channels.remove_channel(get_channel(authenticated_player(request), id))
        return _no_content()


class EmailChannelView(APIView):
    @extend_schema(request=None, responses={201: ChannelSerializer})
    def post(self, request: Request) -> Response:
        """Turn email notices on again, to the address on your profile."""
        channel = channels.add_email_channel(authenticated_player(request))
        return Response(ChannelSerializer(channel).data, status.HTTP_201_CREATED)


class ChannelTestView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """Send a test now. If it fails, the problem says why."""
        channels.send_test(get_channel(authenticated_player(request), id))
        return _no_content()


class ChannelTurnOnView(APIView):
    @extend_schema(request=None, responses=ChannelSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Turn on a channel that was turned off, or end its rest after a failure."""
        channel = get_channel(authenticated_player(request), id)
        channels.turn_on(channel)
        return Response(ChannelSerializer(channel).data)


class PushView(APIView):
    @extend_schema(responses=PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The `applicationServerKey` with which a browser subscribes to Web Push."""
        return Response({"public_key": vapid.public_key()})

    @extend_schema(request=SubscriptionSerializer, responses={201: ChannelSerializer})
    def post(self, request: Request) -> Response:
        """Add a browser as a channel: send its push subscription as it is.

        The channel is removed when the login or the token that sent this ends.
        """
        asked = validated_data(SubscriptionSerializer, request.data)
        channel = channels.add_push_subscription(
            authenticated_player(request),
            _subscription(asked),
            token=request.auth if isinstance(request.auth, Token) else None,
            session_key=request.session.session_key,
        )
        return Response(ChannelSerializer(channel).data, status.HTTP_201_CREATED)


class PushRenewalView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=RenewalSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Move a channel to its browser's new subscription. The old one stands for a login."""
        asked = validated_data(RenewalSerializer, request.data)
        channels.renew_push_subscription(_subscription(asked["old"]), _subscription(asked["new"]))
        return _no_content()


class AlertsView(ListAPIView[Alert]):
    """What needs your attention, such as a channel that was turned off. The newest is first."""

    serializer_class = AlertSerializer
    queryset = Alert.objects.none()

    def get_queryset(self) -> QuerySet[Alert]:
        return alerts_of(authenticated_player(self.request))


class AlertView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Dismiss an alert."""
        alerts.dismiss_alert(get_alert(authenticated_player(request), id))
        return _no_content()


class ClubWebhookView(APIView):
    @extend_schema(responses=ChannelSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The webhook that tells the club's chat of open seats and results. For organisers."""
        channel = get_club_webhook(get_organised_club(full_access_player(request), slug))
        return Response(ChannelSerializer(channel).data)

    @extend_schema(request=NewWebhookSerializer, responses=ChannelSerializer, parameters=[IF_MATCH])
    def put(self, request: Request, slug: str) -> Response:
        """Set the club's webhook."""
        asked = validated_data(NewWebhookSerializer, request.data)
        channel = channels.set_club_webhook(
            authenticated_player(request), slug, **asked, version=if_match(request)
        )
        return Response(ChannelSerializer(channel).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Remove the club's webhook."""
        channels.remove_club_webhook(authenticated_player(request), slug)
        return _no_content()


class ClubWebhookTurnOnView(APIView):
    @extend_schema(request=None, responses=ChannelSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Turn the club's webhook on again."""
        channel = get_club_webhook(get_organised_club(authenticated_player(request), slug))
        channels.turn_on(channel)
        return Response(ChannelSerializer(channel).data)


class ClubWebhookTestView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Send a test to the club's webhook now."""
        channels.send_test(
            get_club_webhook(get_organised_club(authenticated_player(request), slug))
        )
        return _no_content()
