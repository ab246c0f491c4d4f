"""What a heading says of its column, before its cells have been looked at."""

import re

from games.history.formats.results import cells
from games.history.formats.results.plays import letters
from games.history.formats.results.spreadsheets.roles import IGNORE, Role, RoleKind

ASIDES = (
    "note notes comment comments remark remarks description location venue where "
    "time start end starttime endtime duration length minutes mins hours season event "
    "week weekday month year total sum average margin target variant rules "
    "rounds turns hands deals tricks moves rolls count playercount numplayers numberofplayers"
)
ASIDES_WITH_NAMES = ("host", "dealer", "scorer", "firstplayer", "starter")
_HEADINGS = {
    RoleKind.DATE: "date day when played playedon playedat dateplayed playdate gamedate matchdate",
    RoleKind.GAME: "game gamename gameplayed gametype",
    RoleKind.PLAY: "play playid playno playnumber match matchid matchno matchnumber gameid gameno "
    "gamenumber id no nr number round table",
    RoleKind.ID: "cardclubid",
    RoleKind.PLAYER: "player playername name who",
    RoleKind.SCORE: "score scores points pts cards cardsleft finalscore",
    RoleKind.PLACE: "place rank position pos placing placement finish result outcome",
    RoleKind.WON: "won win iswinner",
    RoleKind.WINNER: "winner winners wonby whowon winning victor",
    RoleKind.PLAYERS: "players participants whoplayed playedby names",
    RoleKind.OTHERS: "others otherplayers alsoplayed whoelseplayed losers opponent opponents rest",
    RoleKind.LAST: "last lastplace camelast loser losing woodenspoon",
    RoleKind.IGNORE: f"index row timestamp {ASIDES} {' '.join(ASIDES_WITH_NAMES)}",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
# What "Score 2" or "Loser 2" is, by what "Score" or "Loser" is.
_NUMBERED = {
    RoleKind.PLAYER: RoleKind.SEAT,
    RoleKind.SCORE: RoleKind.SEAT_SCORE,
    RoleKind.PLACE: RoleKind.SEAT_PLACE,
    RoleKind.WINNER: RoleKind.WINNER,
    RoleKind.LAST: RoleKind.OTHERS,
    RoleKind.OTHERS: RoleKind.OTHERS,
    RoleKind.IGNORE: RoleKind.IGNORE,
}
_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
_SEAT = re.compile(rf"(?:player|seat|p)(\d\d?)|(?:player|seat)([a-h]|{'|'.join(_NUMBER_WORDS)})")
_ASIDE = re.compile(r" ?[(\[][^()\[\]]*[)\]]$")
_SUFFIX = re.compile(
    r"(.+?)(?:['’]s)?[ _:(\[-]+(score|points|pts|cards left|place|rank|position|player|name)[)\]]?",
    re.I,
)


def role_of_heading(heading: str) -> Role | None:
    plain = _without_aside(heading)
    word = letters(plain)
    if "#" in plain and word in ("", "game"):
        return Role(RoleKind.PLAY)
    if word in _KINDS:
        return Role(_KINDS[word])
    if (role := _seat_role(letters(heading)) or _seat_role(word)) is not None:
        return role
    # "Score B" goes with "Player B".
    if (found := re.fullmatch(r"(\w+) ([A-H])", plain)) and letters(found[1]) in _KINDS:
        word = f"{letters(found[1])}{ord(found[2]) - ord('A') + 1}"
    if (found := re.fullmatch(r"(\D+)(\d\d?)", word)) and _KINDS.get(found[1]) in _NUMBERED:
        kind = _NUMBERED[_KINDS[found[1]]]
        return Role(kind, int(found[2]) if "{n}" in kind.label else 0)
    if place := cells.as_place(plain):
        return Role(RoleKind.NTH, place)
    return IGNORE if re.fullmatch(r"(?:noof|numberof|num|of)(?:players|rounds)", word) else None


def is_date_heading(heading: str) -> bool:
    return _KINDS.get(letters(_without_aside(heading))) is RoleKind.DATE


def _without_aside(heading: str) -> str:
    """As in "Date (dd/mm/yyyy)" or "Winner(s)"."""
    return _ASIDE.sub("", heading) if heading.endswith((")", "]")) else heading


def _seat_role(word: str) -> Role | None:
    """Reads "Player 2", "P2 score" or "Score player 2"."""
    if not (found := _SEAT.search(word)):
        return None
    said = found[1] or found[2]
    spelt = _NUMBER_WORDS if len(said) > 1 else list("abcdefgh")
    n = int(said) if said.isdigit() else spelt.index(said) + 1
    kind = _KINDS.get(word.replace(found[0], "", 1) or "name")
    if kind in (RoleKind.PLAYER, RoleKind.SCORE, RoleKind.PLACE):
        return Role(_NUMBERED[kind], n)
    return None


def split_heading(heading: str) -> tuple[str, RoleKind | None]:
    """Splits "Ada's score" into whose it is, and what it is."""
    found = _SUFFIX.fullmatch(heading[:100])
    return (found[1], _KINDS[letters(found[2])]) if found else (heading, None)
