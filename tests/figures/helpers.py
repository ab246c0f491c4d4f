from analytics.analyses.catch_up import catch_up_fully
from tests.records import store

GAMES = ("gazump", "jazzy_gops")


def table(reader, name, game, slug="oak", query=""):
    return reader.read(f"/clubs/{slug}/{name}/?game={game}&{query}")["results"]


def all_figures(reader, slug="oak"):
    """Less the players' ids and looks, which an archive does not carry."""
    tables = [
        table(reader, name, game, slug) for name in ("leaderboard", "figures") for game in GAMES
    ]
    left_out = ("player_id", "look")
    return [[{k: row[k] for k in row if k not in left_out} for row in rows] for rows in tables]


def counted_figures(reader, slug):
    """Less what reviews add, since those may still be coming in."""
    return [
        [row.get("rows", row) for row in rows if row.get("key") != "choices"]
        for rows in all_figures(reader, slug)
    ]


def analysed(club, records):
    store(club, records)
    catch_up_fully()
    return records
