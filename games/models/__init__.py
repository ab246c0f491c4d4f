from games.models.clubs import Club, Membership
from games.models.matches import Match, MatchEvent, Seat, Source, Status
from games.models.players import Player, Token

__all__ = [
    "Club",
    "Match",
    "MatchEvent",
    "Membership",
    "Player",
    "Seat",
    "Source",
    "Status",
    "Token",
]
