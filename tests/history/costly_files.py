"""Small files that would take minutes or gigabytes to read, each with the limit that stops it."""

import gzip
import io
import json
import zipfile
from itertools import repeat

from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX

HEADER, ROW = "Date,Game,1st,2nd\n", "2026-03-14,Gazump,Ada,Bo\n"
LINK = '<Relationship Id="r{0}" Type="http://x/worksheet" Target="{0}.xml"/>'
PART = '<Override PartName="/xl/{0}.xml" ContentType="{1}"/>'
XMLNS = f'xmlns="{SHEET_MAIN_NS}" xmlns:r="{REL_NS}"'


def row(*texts):
    cells = (f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
    return f"<row>{''.join(cells)}</row>"


ONE_PLAY = row("Date", "Game", "1st", "2nd") + row("2026-03-14", "Gazump", "Ada", "Bo")


def many(text, thousands):
    return repeat(text * 1000, thousands)


def xlsx(rows=(ONE_PLAY,), merges=(), strings=(), sheets=1, start=""):
    """Each part is written piece by piece, so that a test never holds it whole."""
    rows, numbers = list(rows), range(sheets)
    listed = (f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    types = [PART.format("book", XLSX), PART.format("strings", SHARED_STRINGS)]
    sheet = [start, f"<worksheet {XMLNS}><sheetData>", *rows, "</sheetData>"]
    sheet += ["<mergeCells>", *merges, "</mergeCells></worksheet>"]
    parts = {
        "[Content_Types].xml": ["<Types>", *types, "</Types>"],
        "xl/_rels/book.xml.rels": ["<all>", *map(LINK.format, numbers), "</all>"],
        "xl/book.xml": [f"<workbook {XMLNS}><sheets>", *listed, "</sheets></workbook>"],
        "xl/strings.xml": [f"<sst {XMLNS}>", *strings, "</sst>"],
        **{f"xl/{n}.xml": sheet for n in numbers},
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, pieces in parts.items():
            with packed.open(name, "w") as part:
                part.writelines(piece.encode() for piece in pieces)
    return file.getvalue()


def export(plays):
    return f'{{"players": [], "games": [], "plays": [{plays}]}}'


FAR_CELL = '<row><c r="XFD1"><v>1</v></c></row>'
SHARED_CELL = '<row><c t="s"><v>0</v></c></row>'
MERGE = '<mergeCell ref="{0}1:{0}1048576"/>'

REFUSED_AT_ONCE = {
    "far cells": (lambda: xlsx([FAR_CELL * 600], sheets=100), "10,000,000 cells"),
    "far row": (lambda: xlsx(['<row r="999999999999"><c><v>1</v></c></row>']), "1,048,576 rows"),
    "wide row": (lambda: xlsx([row(*range(3000))]), "2,500 columns"),
    "sheets": (lambda: xlsx(sheets=501), "500 sheets"),
    "headings": (lambda: xlsx([row("Date", *range(2400))], sheets=11), "25,000 headings"),
    "one string, often": (
        lambda: xlsx(many(SHARED_CELL, 2), strings=[f"<si><t>{'x' * 30_000}</t></si>"]),
        "32,000,000 characters",
    ),
    "unpacked": (lambda: xlsx(many(" " * 1000, 140)), "128 MiB once unpacked"),
    "entities": (lambda: xlsx(start='<!DOCTYPE a [<!ENTITY b "c">]>'), "is damaged"),
    "gzip": (lambda: gzip.compress(bytes(10_000_000)), "not text"),
    "empty plays": (lambda: export(",".join(["{}"] * 500_000)), "400,000 objects"),
    "plays": (lambda: export(",".join(["{}"] * 60_001)), "60,000 plays"),
    "values": (lambda: export("0," * 3_000_000 + "0"), "1,500,000 values"),
    "keys": (lambda: json.dumps(dict.fromkeys(range(10_001))), "10,000 different keys"),
    "columns": (lambda: ("x," * 14_000 + "\n") * 1000, "2,500 columns"),
    "columns of names": (lambda: "Date,Game" + ",Winner" * 100 + "\n" + ROW, "64 columns"),
    "empty lines": (lambda: HEADER + "\n" * 2_000_000, "1,048,576 rows"),
    "one row on many lines": (lambda: HEADER + '"\n",' * 200_000, "400,000 characters"),
    "names": (lambda: HEADER + f"2026-03-14,Gazump,A,{'b/' * 40_000}\n" * 20, "300,000 entries"),
}
REFUSED_IN_SECONDS = {
    "no header": (lambda: xlsx([row(*range(2400))] * 50, sheets=2), "200,000 filled cells above"),
    "scores": (lambda: "Date" + ",Ada" * 2000 + ("\n" + "1," * 2001) * 300, "300,000 entries"),
    "empty cells": (lambda: xlsx(["<row>", *many("<c/>", 25_000), "</row>"]), "400 MiB of memory"),
    "merges over rows": (
        lambda: xlsx(many(row("A"), 10), many(MERGE.format("A"), 10)),
        "2,000,000 filled cells",
    ),
    "rows": (lambda: HEADER + ROW * 1_000_000, "250,000 filled rows"),
    "cells": (lambda: HEADER + ("1," * 2000 + "\n") * 7000, "2,000,000 filled cells"),
    "people": (
        lambda: HEADER + "".join(f"2026-03-14,Gazump,A{n},B{n}\n" for n in range(10_001)),
        "20,000 different people",
    ),
}
