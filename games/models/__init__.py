from games.models.clubs import Club, Membership, Season
from games.models.imports import Import
from games.models.log import Action, LogEntry
from games.models.matches import Abandonment, Match, MatchEvent, Seat, Source, Status
from games.models.notices import Channel, Delivery, Kind, Notice
from games.models.players import Player, Token
from games.models.pulses import Pulse
from games.models.site import SiteValue
from games.models.usage import Usage

__all__ = [
    "Abandonment",
    "Action",
    "Channel",
    "Club",
    "Delivery",
    "Import",
    "Kind",
    "LogEntry",
    "Match",
    "MatchEvent",
    "Membership",
    "Notice",
    "Player",
    "Pulse",
    "Season",
    "Seat",
    "SiteValue",
    "Source",
    "Status",
    "Token",
    "Usage",
]
