"""A query that each route of the API accepts."""

import re
from urllib.parse import urlencode

NEEDED = {
    "/merge/$": {"into": "cy"},
    "/figures/[^/]+/cases/$": {"row": 7},
    "/me/progress/$": {"game": "jazzy_gops"},
    "/compare/$": {"first": "ada", "second": "bo"},
}
OF_ONE_GAME = (
    "leaderboard|champions|highlights|players|moves|cards|explorer|compare|season-|figures"
)


def query_for(path, game="gazump"):
    query = {"game": game} if re.match(f"/clubs/[^/]+/({OF_ONE_GAME})", path) else {}
    for pattern, needed in NEEDED.items():
        query |= needed if re.search(pattern, path) else {}
    return urlencode(query)
