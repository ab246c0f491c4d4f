"""The explorer's cases, worked out from records with none of the product's code."""

from urllib.parse import urlencode

from analytics.reviews.services.reviews import process_next_review

FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def ask(reader, game="jazzy_gops", **filters):
    return reader.read(f"/clubs/oak/explorer/?{urlencode({'game': game, **filters})}")


def all_cases(reader, game="jazzy_gops", route="explorer", **filters):
    found, path = [], f"/clubs/oak/{route}/cases/?{urlencode({'game': game, **filters})}"
    while path:
        page = reader.read(path)
        found, path = found + page["results"], page["next"]
    return found


def review_all():
    while process_next_review():
        pass


def _points(pile):
    fixed = [0 if card == "Q" else FACES.index(card) + 1 for card in pile if card not in "JK"]
    return (
        sum(fixed)
        + pile.count("J") * min(fixed, default=0)
        + pile.count("K") * max(fixed, default=0)
    )


def _taker(ranks):
    alone = [seat for seat in range(3) if ranks.count(ranks[seat]) == 1]
    return max(alone, key=ranks.__getitem__, default=None)


def bids_in(record):
    """Of a match with the default readings, which nobody left."""
    scores, found, trick = [0, 0, 0], [], {}
    for n, event in enumerate(record["events"]):
        if event["type"] == "deal":
            stack, piles, place, ties = list(event["prizes"]), [[], [], []], 1, 0
            continue
        seat = event["seat"]
        higher, lower = (any(side * (s - scores[seat]) > 0 for s in scores) for side in (1, -1))
        standing = "between" if higher == lower else "trailing" if higher else "leading"
        trick[seat] = {
            "n": n,
            "seat": seat,
            "player": record["players"][seat],
            "took": False,
            "card": event["card"],
            "ace": event.get("ace"),
            "source": event.get("source"),
            "prize": stack[0],
            "standing": standing,
            "stage": "early" if place < 5 else "middle" if place < 10 else "late",
        }
        found.append(trick[seat])
        if len(trick) < 3:
            continue
        bids, trick = [trick[each] for each in range(3)], {}
        taker = _taker([14 if b["ace"] == "high" else FACES.index(b["card"]) + 1 for b in bids])
        if taker is None and (ties := ties + 1) < 14 - place:
            continue
        prize = [stack.pop(0)] if stack[0] != "JOKER" else [stack.pop(1)] * 2
        stack = stack[1:] if len(prize) == 2 else stack
        if taker is not None:
            bids[taker]["took"] = True
            piles[taker] += prize
        place, ties = place + 1, 0
        if place > 13:
            points = list(map(_points, piles))
            scores = [s + p * (p != sorted(points)[1]) for s, p in zip(scores, points, strict=True)]
    return [bid | {"won": scores[bid["seat"]] == max(scores)} for bid in found]


def hands_in(record):
    """The last to move has won."""
    winner = record["events"][-1]["seat"]
    return [
        {"hand": hand, "players": len(record["players"]), "won": seat == winner}
        for seat, hand in enumerate(record["events"][0]["hands"])
    ]
