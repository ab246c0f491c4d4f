"""Gives each stored delivery a notice in the feed, and each finished match a change."""

from itertools import islice
from typing import Any

from django.db import migrations

SUBJECTS = ("match_id", "tournament_id", "message_id", "alert_id")
CHANGES = ("result_corrected", "voided", "restored")


def give_deliveries_notices(apps: Any, editor: Any) -> None:
    notices = apps.get_model("games", "Notice").objects
    notices.update(is_pending=True)
    made: dict[tuple[Any, ...], Any] = {}
    deliveries = apps.get_model("games", "Delivery").objects.select_related("channel")
    for each in deliveries.order_by("noticed_at", "pk"):
        fields = {name: getattr(each, name) for name in (*SUBJECTS, "kind")}
        fields |= {"player_id": each.channel.player_id, "club_id": each.channel.club_id}
        if (key := (each.noticed_at, *fields.values())) not in made:
            made[key] = notices.create(at=each.noticed_at, **fields)
        each.notice = made[key]
        each.save()
    for notice in notices.all():
        _fill_in(notice, apps.get_model("games", "LogEntry").objects)
        notice.save()
    notices.filter(kind="result_changed", log_entry=None).delete()
    notices.filter(kind="flagged", sender=None).delete()
    notices.filter(kind="new_table", tournament=None).delete()
    for each in deliveries.select_related("notice"):
        parts = (getattr(each.notice, name) for name in ("kind", *SUBJECTS, "sender_id"))
        each.topic = " ".join(map(str, parts))
        each.save()


def _fill_in(notice: Any, log: Any) -> None:
    if message := notice.message:
        notice.club_id, notice.sender_id = message.thread.club_id, message.player_id
    if match := notice.match:
        notice.club_id = match.club_id
        if notice.kind == "flagged":
            notice.sender_id = match.flags.order_by("at").values_list("player", flat=True).last()
        elif notice.kind == "result_changed":
            notice.log_entry = log.filter(match=match, action__in=CHANGES).order_by("pk").last()
        elif notice.kind == "new_table":
            notice.tournament = match.tournament
        elif notice.player_id and not _has_joined(notice):
            notice.sender_id = match.creator_id
    if tournament := notice.tournament:
        notice.club_id = tournament.club_id
        if notice.kind == "new_table":
            notice.details = {"round": tournament.round}


def _has_joined(notice: Any) -> bool:
    return bool(notice.match.seats.filter(player=notice.player_id, joined=True).exists())


def give_matches_changes(apps: Any, editor: Any) -> None:
    change = apps.get_model("games", "Change")
    archived = apps.get_model("games", "Match").objects.filter(status="finished").exclude(club=None)
    rows = archived.order_by("finished_at", "pk").values_list("club", "public_id").iterator()
    while some := list(islice(rows, 1000)):
        change.objects.bulk_create(change(club_id=club, match=match) for club, match in some)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_feeds_and_shares")]

    operations = [
        migrations.RunPython(give_deliveries_notices, migrations.RunPython.noop),
        migrations.RunPython(give_matches_changes, migrations.RunPython.noop),
    ]
