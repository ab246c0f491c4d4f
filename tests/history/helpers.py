"""Results, uploads and downloads, as tests use them."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.analyses.catch_up import catch_up_fully
from games.history.services.importing import imports
from tests.figures.helpers import table
from tests.people import follow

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


class Mirror:
    def __init__(self, reader, slug="oak"):
        self.reader, self.club, self.after, self.records = reader, f"/clubs/{slug}", 0, {}

    def caught_up(self):
        for change in follow(self.reader, f"{self.club}/changes/", self.after):
            assert change["id"] > self.after
            self.after, self.records[change["match"]] = change["id"], change["record"]
        return sorted(filter(None, self.records.values()), key=lambda record: record["id"])

    def archive(self):
        reply = self.reader.get(f"{self.club}/archive/")
        text = b"".join(reply.streaming_content) if hasattr(reply, "streaming") else reply.content
        records = [json.loads(line) for line in text.splitlines()]
        for record in records:
            record.pop("seasons", None)
        return sorted(records, key=lambda record: record["id"])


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
