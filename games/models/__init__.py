from games.models.changes import Change, MirroredName
from games.models.chat import Message, Mute, Thread, Unread
from games.models.clubs import Club, Membership, Removal, Season
from games.models.daily import DailyDeal, DailyDraw, DailyEntry
from games.models.feeds import Feed
from games.models.flags import Flag
from games.models.imports import AppPlayer, Import, ImportedMatch, UploadPart
from games.models.log import LogAction, LogEntry
from games.models.matches import Abandonment, EventSource, Match, MatchEvent, Seat, Status
from games.models.notices import Alert, Channel, Delivery, Notice, NoticeKind
from games.models.players import Player, Reader, Token
from games.models.pulses import Pulse
from games.models.shares import Share
from games.models.site import SiteValue
from games.models.tournaments import (
    Assignment,
    Entrant,
    TableState,
    Tournament,
    TournamentStatus,
    TournamentTable,
)
from games.models.usage import Usage
from games.models.visits import HomeVisit, Occasion

__all__ = [
    "Abandonment",
    "Alert",
    "AppPlayer",
    "Assignment",
    "Change",
    "Channel",
    "Club",
    "DailyDeal",
    "DailyDraw",
    "DailyEntry",
    "Delivery",
    "Entrant",
    "EventSource",
    "Feed",
    "Flag",
    "HomeVisit",
    "Import",
    "ImportedMatch",
    "LogAction",
    "LogEntry",
    "Match",
    "MatchEvent",
    "Membership",
    "Message",
    "MirroredName",
    "Mute",
    "Notice",
    "NoticeKind",
    "Occasion",
    "Player",
    "Pulse",
    "Reader",
    "Removal",
    "Season",
    "Seat",
    "Share",
    "SiteValue",
    "Status",
    "TableState",
    "Thread",
    "Token",
    "Tournament",
    "TournamentStatus",
    "TournamentTable",
    "Unread",
    "UploadPart",
    "Usage",
]
