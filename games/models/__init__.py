from games.models.clubs import Club, Membership
from games.models.matches import Abandonment, Match, MatchEvent, Seat, Source, Status
from games.models.notices import Channel, Delivery, Kind, Notice
from games.models.players import Player, Token
from games.models.pulses import Pulse

__all__ = [
    "Abandonment",
    "Channel",
    "Club",
    "Delivery",
    "Kind",
    "Match",
    "MatchEvent",
    "Membership",
    "Notice",
    "Player",
    "Pulse",
    "Seat",
    "Source",
    "Status",
    "Token",
]
