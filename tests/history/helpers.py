"""Results, uploads and downloads, as tests use them."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.analyses.catch_up import catch_up_fully
from games.history.services.importing import imports
from tests.figures.helpers import table

SHEET = "Date,Game,1st,2nd\n"
EVENING = "2026-03-14,Gazump,Ada,Di\n"


def result(*names, date="2026-03-14", game="gazump"):
    players = [{"name": name, "place": place} for place, name in enumerate(names, start=1)]
    return {"game": game, "date": date, "players": players}


def board(reader, game="gazump", slug="oak"):
    catch_up_fully()
    return [(r["player"], r["played"], r["wins"]) for r in table(reader, "leaderboard", game, slug)]


def download(person, path):
    return b"".join(person.get(path).streaming_content)


def upload(person, data, name="history.csv"):
    data = data.encode() if isinstance(data, str) else data
    file = SimpleUploadedFile(name, data)
    return person.browser.post("/clubs/oak/imports/", {"file": file}).url


def after_work(person, path, **form):
    if form:
        person.browser.post(path, form)
    while imports.process_next_import():
        pass
    return re.sub(r"<[^>]+>", "", person.browser.get(path).text)
