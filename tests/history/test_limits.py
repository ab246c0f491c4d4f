"""What a file can cost is bounded, and real files stay inside the bounds."""

import io
import json
from datetime import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from games.history.formats import limits, sources
from games.history.formats.report import ImportReport
from games.history.services.importing import storing
from tests.history import costly_files
from tests.history.costly_files import ONE_PLAY, REFUSED_AT_ONCE, REFUSED_IN_SECONDS, row, xlsx
from tests.history.helpers import after_work, upload
from tests.history.test_results_files import plays, read
from tests.records import as_lines, record, season_of, simulated, store

COSTLY = REFUSED_AT_ONCE | REFUSED_IN_SECONDS
PLAY = {"date": "2026-03-14", "game": "gazump", "ranks": {"Ada": 1, "Bo": 2}}
WANDERING = [{"type": "away", "seat": 0}, {"type": "back", "seat": 0}]


@pytest.mark.parametrize(
    "kind",
    [*REFUSED_AT_ONCE, *(pytest.param(k, marks=pytest.mark.slow) for k in REFUSED_IN_SECONDS)],
)
@pytest.mark.slow
def test_a_costly_file_is_refused_whole_with_the_limit_that_it_passed(kind):
    make, limit = COSTLY[kind]
    reading = read(make())
    assert reading.plays == []
    assert limit in reading.blockers[-1]


def test_a_workbook_that_takes_too_long_to_open_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 1)
    reading = read(xlsx([ONE_PLAY, *costly_files.many("<row><c/></row>", 2000)]))
    assert (reading.plays, "at most 1 seconds" in reading.blockers[0]) == ([], True)


def test_a_strict_workbook_is_refused_with_what_to_do(monkeypatch):
    strict = costly_files.XMLNS.replace("schemas.openxmlformats.org", "purl.oclc.org/ooxml")
    monkeypatch.setattr(costly_files, "XMLNS", strict)
    assert "save it as plain xlsx" in read(xlsx()).blockers[0]


def test_formatting_on_far_empty_cells_costs_nothing():
    formatted = "".join(f'<row r="{n}"><c r="XFD{n}" s="1"/></row>' for n in range(3, 3000))
    last = '<row r="1048576"><c r="A1048576" s="1"/></row>'
    assert plays(xlsx([ONE_PLAY, formatted, last])) == [PLAY]
    padded = (costly_files.HEADER + costly_files.ROW).replace("\n", "," * 16_380 + "\n")
    assert plays(padded) == [PLAY]


def test_a_far_note_and_a_merge_to_the_foot_of_the_sheet_are_read_past():
    note = '<row><c r="XFD1" t="str"><v>kept by Ada</v></c></row>'
    assert plays(xlsx([note, ONE_PLAY], ['<mergeCell ref="ZZ1:ZZZ1048576"/>'])) == [PLAY]


def test_a_workbook_from_an_old_mac_with_rich_text_and_a_hidden_sheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.epoch = CALENDAR_MAC_1904
    hidden = book.create_sheet("Last year")
    hidden.sheet_state = "hidden"
    for sheet in book:
        sheet.append(["Date", "Game", "1st", "2nd"])
        sheet.append(
            [datetime.fromisoformat("2026-03-14"), "Gazump", CellRichText("A", "da"), "Bo"]
        )
        sheet["ZZ9000"].font = Font(bold=True)
    book.save(file)
    assert plays(file.getvalue()) == [PLAY]


def test_a_shared_string_is_read_without_its_pronunciation():
    strings = ["<si><r><t>A</t></r><r><t>da</t></r><rPh sb='0' eb='2'><t>eida</t></rPh></si>"]
    shared = ONE_PLAY.replace(row("Ada")[5:-6], '<c t="s"><v>0</v></c>')
    assert plays(xlsx([shared], strings=strings)) == [PLAY]


def read_archive(tmp_path, text, **how):
    (file := tmp_path / "archive").write_text(text)
    reader, report = sources.archive_reader(file, **how), ImportReport()
    return list(reader(report, sources.ignore_progress)), report


def test_an_archive_of_junk_is_given_up(tmp_path):
    _, report = read_archive(tmp_path, "{}\n" * 1_000_000)
    assert report.fault_count == limits.UNUSABLE_RECORDS.most + 1
    assert "10,000 records that are bad" in report.blockers[0]


def test_a_record_of_endless_events_is_a_bad_one(tmp_path):
    records = [record("gazump", ["a", "b"], WANDERING * 5001), simulated("gazump", ["a", "b"])]
    found, report = read_archive(tmp_path, as_lines(records))
    assert (len(found), report.faults) == (1, ["Line 1: A record can have at most 10,000 events."])


def test_an_archives_seasons_are_counted_over_all_its_records(tmp_path):
    def carrying(prefix):
        days = {"first_day": "2020-01-01", "last_day": "2020-01-02"}
        seasons = [{"name": f"{prefix}{n}", **days} for n in range(600)]
        return simulated("gazump", ["a", "b"], seasons=seasons)

    assert not read_archive(tmp_path, as_lines(map(carrying, "aa")))[1].blockers
    assert "1,000 seasons" in read_archive(tmp_path, as_lines(map(carrying, "ab")))[1].blockers[0]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("padding", "times", "limit"),
    [("\n", 10_000_001, "10,000,000 lines"), ('"cardclub-match/1"\n', 101_000, "100,000 records")],
)
def test_a_vast_archive_is_refused_as_an_upload_before_a_record_is_read(
    club, ada, padding, times, limit
):
    path = upload(ada, json.dumps(simulated("gazump", ["a", "b"])) + "\n" + padding * times)
    assert limit in after_work(ada, path)
    assert club.imports.get().preview["new"] == 0


@pytest.mark.django_db
def test_long_matches_are_stored_fewer_at_a_time(club, monkeypatch):
    records, sizes, real = season_of("gazump", 3), [], storing.Storer.store_batch
    for each in records:
        each["events"][1:1] = WANDERING * (storing.BATCH_EVENTS // 2)

    def counting(storer, batch):
        sizes.append(len(batch))
        return real(storer, batch)

    monkeypatch.setattr(storing.Storer, "store_batch", counting)
    assert (store(club, records), sizes) == (3, [1, 1, 1])
