GAMES = ("gazump", "jazzy_gops")


def table(reader, name, game, slug="oak"):
    return reader.read(f"/clubs/{slug}/{name}/?game={game}")["results"]


def all_figures(reader, slug="oak"):
    return [table(reader, name, game, slug) for name in ("leaderboard", "cards") for game in GAMES]
