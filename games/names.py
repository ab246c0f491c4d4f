"""The rules for users' text: what can be stored, what is a name, and when two are the same."""

import re
import unicodedata

from games.errors import Malformed

MAX_NAME_LENGTH = 40
# These two are here, and not on their models, since an archive is read without Django.
MAX_SEASON_NAME = 80
MAX_VOID_REASON = 200
# What is typed to find something, such as a name, an id or a code. It is not stored as typed.
MAX_LOOKUP_LENGTH = 200
MAX_PASSWORD_LENGTH = 1000
BOT_PREFIX = "bot:"
BOT_NAMES = ("bot:random", "bot:medium", "bot:strong")
OPEN_SEAT = "Open seat"
FORMER_PLAYER = "Former player"

# Some scripts and emoji are spelled with joiners, so a name may hold them.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co")
# Joiners, variation selectors and blank "letters": none of them tells two names apart.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f"
    "\U000e0100-\U000e01ef]"
)
# A phone types a curly apostrophe where a keyboard types a straight one.
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'"))
# A NUL, or half of a surrogate pair as UTF-8 would spell it.
_UNSTORABLE = re.compile(rb"\x00|\xed[\xa0-\xbf]")


def require_storable(text: bytes) -> None:
    """Refuses what a database cannot be asked about. Each part of a request passes it once."""
    if _UNSTORABLE.search(text):
        raise Malformed("Text cannot hold a NUL or half of a surrogate pair.")


def name_key(name: str) -> str:
    """Returns a key that ignores case, Unicode form, spacing and the style of apostrophes."""
    return spelling_key(name).translate(_APOSTROPHES)


def spelling_key(name: str) -> str:
    """As ``name_key``, but it tells apostrophes apart. Stored ids are hashed from it."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", folded)).split())


def unaccented(key: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))


def is_bot(key: str) -> bool:
    return key.startswith(BOT_PREFIX)


def display_name(name: str) -> str:
    """Makes a bot's name readable: bot:strong is Strong bot. A person's stays as it is."""
    return f"{name.removeprefix(BOT_PREFIX).capitalize()} bot" if is_bot(name) else name


def is_printable(text: str) -> bool:
    return all(c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE for c in text)


def printable(text: str) -> str:
    """For a terminal, which would obey an escape code. Line breaks and tabs stay."""
    return "".join(c if c in "\n\t" or is_printable(c) else "\ufffd" for c in text)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean_line(raw: str) -> str:
    """One printable line, such as a club's name. Raises ``Malformed``."""
    line = tidy(raw)
    if not is_printable(line):
        raise Malformed("It cannot hold control or invisible characters.")
    return line


def clean_name(raw: str) -> str:
    """A person's name as it is stored and shown. Raises ``Malformed``."""
    name = tidy(raw)
    if len(name) > MAX_NAME_LENGTH:
        raise Malformed(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if not is_printable(name):
        raise Malformed("A name cannot hold control or invisible characters.")
    if not (key := name_key(name)):
        raise Malformed("A name cannot be empty.")
    if is_bot(key):
        raise Malformed(f"Names that begin with “{BOT_PREFIX}” are kept for bots.")
    return name
