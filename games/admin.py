"""The operator's view of the tables. What the services guard is read-only here."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from games.clubs.selectors import lock_club
from games.membership.services.members import ensure_organiser
from games.models import Assignment, Club, Match, MatchEvent, Membership, Player, Seat, Status

admin.site.site_header = admin.site.site_title = "Cardclub"
admin.site.unregister(Group)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "guest_of", "is_active", "is_staff", "created_at"]
    list_filter = ["is_active", "is_staff"]
    list_select_related = ["guest_of"]
    search_fields = ["username", "email"]
    filter_horizontal = []
    readonly_fields = ["email", "email_confirmed", "guest_of", "created_at", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "email_confirmed", "guest_of"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser"]}),
        ("Dates", {"fields": ["created_at", "last_login"]}),
    ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Someone with a tournament's table is kept, as someone with a seat is."""
        *found, protected = super().get_deleted_objects(objs, request)
        return *found, [*protected, *map(str, Assignment.objects.filter(player__in=objs))]

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        self.delete_queryset(request, Player.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        clubs = list(
            Club.objects.filter(memberships__player__in=queryset).distinct().order_by("pk")
        )
        queryset.delete()
        for club in clubs:
            ensure_organiser(lock_club(club))


class MembershipInline(ReadOnly, admin.TabularInline[Membership, Club]):
    model = Membership


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ["name", "slug", "visibility", "created_at"]
    search_fields = ["name", "slug"]
    readonly_fields = ["slug", "time_zone", "former_zones", "invite_code", "is_demo", "created_at"]
    inlines = [MembershipInline]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """A club needs its founder."""
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "bot", "joined", "due_at", "score", "rank"]
    readonly_fields = ["due_at"]


def _events_of_ended_matches() -> QuerySet[MatchEvent]:
    """The operator usually plays too, so a running match's hands and bids stay hidden."""
    ended = [Status.FINISHED, Status.ABANDONED]
    return MatchEvent.objects.filter(match__status__in=ended, match__is_sealed=False)


class EventInline(ReadOnly, admin.TabularInline[MatchEvent, Match]):
    model = MatchEvent
    fields = ["n", "seat", "turn", "data", "source", "at"]
    verbose_name_plural = "events, once the match is over"

    def get_queryset(self, request: HttpRequest) -> QuerySet[MatchEvent]:
        return _events_of_ended_matches()


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["public_id", "game", "club", "status", "rated", "created_at", "finished_at"]
    list_filter = ["game", "status", "rated"]
    list_select_related = ["club"]
    search_fields = ["public_id", "record_id"]
    exclude = ["snapshot"]
    inlines = [SeatInline, EventInline]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so answer guesses at a hand."""
        return lookup.partition("__")[0] in self.list_filter


@admin.register(MatchEvent)
class EventAdmin(ReadOnly, admin.ModelAdmin[MatchEvent]):
    list_display = ["match", "n", "data", "source", "at"]
    list_select_related = ["match"]
    search_fields = ["=match__public_id"]
    ordering = ["-id"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[MatchEvent]:
        return _events_of_ended_matches().order_by(*self.ordering)
