"""The API of threads. A match's is for its players, and the others for the club's members."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.chat import selectors, services
from games.clubs.api import PersonSerializer
from games.models import Message, Player, Thread, Unread
from games.web.authentication import authenticated_player
from games.web.feeds import AfterQuerySerializer, link_after
from games.web.long_polling import LongPoll
from games.web.pagination import PageSerializer
from games.web.parsers import IDEMPOTENCY_KEY, StringField, idempotency_key, validated_data


class NewMessageSerializer(serializers.Serializer[Any]):
    text = StringField(max_length=Message.MAX_LENGTH, help_text="Plain. `@name` tells that player.")
    announce = serializers.BooleanField(
        default=False, help_text="For organisers: tell every member, or every entrant."
    )


class MessageSerializer(serializers.Serializer[Message]):
    id = serializers.IntegerField()
    player = serializers.CharField()
    text = serializers.CharField()
    at = serializers.DateTimeField()
    mentions = serializers.ListField(source="mentioned.all", child=serializers.CharField())
    announcement = serializers.BooleanField(source="is_announcement")


class MessagePageSerializer(PageSerializer):
    results = MessageSerializer(many=True)


class ReadSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(min_value=0, help_text="The last message that you have read.")


class UnreadSerializer(serializers.Serializer[Unread]):
    club = serializers.CharField(source="thread.club.slug", allow_null=True)
    tournament = serializers.CharField(source="thread.tournament.public_id", allow_null=True)
    match = serializers.CharField(source="thread.match.public_id", allow_null=True)
    count = serializers.IntegerField()
    mentions = serializers.IntegerField(help_text="How many of them mention you.")
    since = serializers.IntegerField(help_text="No message with a lower id is unread.")


class ThreadView(APIView):
    kind = ""

    def thread(self) -> Thread:
        (address,) = self.kwargs.values()
        return selectors.get_thread(authenticated_player(self.request), self.kind, address)


class MessagesView(ThreadView):
    @extend_schema(parameters=[AfterQuerySerializer], responses=MessagePageSerializer)
    def get(self, request: Request, **address: str) -> Response:
        """The messages after `after`, oldest first. With `wait`, it waits until there is one."""
        asked = validated_data(AfterQuerySerializer, request.query_params)
        thread, size = self.thread(), asked["limit"]
        poll = LongPoll.for_thread(thread, asked["wait"])
        later = thread.messages_for(authenticated_player(request)).prefetch_related("mentioned")
        found = list(later.filter(id__gt=asked["after"])[: size + 1])
        page: dict[str, Any] = {"results": found[:size]}
        if len(found) > size:
            page["next"] = link_after(request, found[-2].pk)
        response = Response(MessagePageSerializer(page).data)
        if asked["wait"] and not found:
            poll.attach_to(response, request)
        return response

    @extend_schema(
        request=NewMessageSerializer,
        responses={201: MessageSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, **address: str) -> Response:
        """Say something."""
        thread, asked = self.thread(), validated_data(NewMessageSerializer, request.data)
        player, key = authenticated_player(request), idempotency_key(request)
        message = services.post_message(player, thread, **asked, key=key)
        return Response(MessageSerializer(message).data, status.HTTP_201_CREATED)


class ReadView(ThreadView):
    @extend_schema(request=ReadSerializer, responses={204: None})
    def put(self, request: Request, **address: str) -> Response:
        """Mark the messages up to this one as read."""
        thread, asked = self.thread(), validated_data(ReadSerializer, request.data)
        services.mark_read(authenticated_player(request), thread, asked["id"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class MessageView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, message: int) -> Response:
        """Delete a message of your own, or as an organiser any that you can read."""
        services.delete_message(authenticated_player(request), message)
        return Response(status=status.HTTP_204_NO_CONTENT)


class UnreadView(ListAPIView[Unread]):
    """The threads with messages that you have not read. Each is its match's, or else its
    tournament's, or else its club's.
    """

    serializer_class = UnreadSerializer
    queryset = Unread.objects.none()

    def get_queryset(self) -> QuerySet[Unread]:
        return selectors.with_topics(selectors.unread_of(authenticated_player(self.request)))


class MutesView(ListAPIView[Player]):
    """Those whose messages and invitations you neither see nor hear of. They are not told."""

    serializer_class = PersonSerializer
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        return selectors.muted_by(authenticated_player(self.request))


class MuteView(APIView):
    @extend_schema(request=None, responses=PersonSerializer)
    def put(self, request: Request, player: str) -> Response:
        """Mute the player of this name."""
        return Response(PersonSerializer(services.mute(authenticated_player(request), player)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player: str) -> Response:
        """Hear them again."""
        services.unmute(authenticated_player(request), player)
        return Response(status=status.HTTP_204_NO_CONTENT)
