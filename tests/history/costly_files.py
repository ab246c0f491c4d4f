"""Small files that would take minutes or gigabytes to read, each with the limit that stops it."""

import gzip
import io
import json
import zipfile
from itertools import repeat

HEADER, ROW = "Date,Game,1st,2nd\n", "2026-03-14,Gazump,Ada,Bo\n"
LINK = '<Relationship Id="{0}" Type="http://x/{1}" Target="{2}"/>'


def row(*texts):
    cells = (f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
    return f"<row>{''.join(cells)}</row>"


ONE_PLAY = row("Date", "Game", "1st", "2nd") + row("2026-03-14", "Gazump", "Ada", "Bo")


def many(text, thousands):
    return repeat(text * 1000, thousands)


def xlsx(rows=(ONE_PLAY,), after=(), strings=(), styles=(), sheets=1, start="", **packing):
    """Each part is written piece by piece, so that a test never holds it whole."""
    rows, numbers = list(rows), range(sheets)
    listed = (f'<sheet name="S{n}" r:id="{n}"/>' for n in numbers)
    links = [LINK.format(n, "worksheet", f"{n}.xml") for n in numbers]
    links += [LINK.format(kind, kind, f"{kind}.xml") for kind in ("sharedStrings", "styles")]
    sheet = [start, "<worksheet><sheetData>", *rows, "</sheetData>", *after, "</worksheet>"]
    parts = {
        "_rels/.rels": ["<all>", LINK.format(1, "officeDocument", "xl/book.xml"), "</all>"],
        "xl/_rels/book.xml.rels": ["<all>", *links, "</all>"],
        "xl/book.xml": ["<workbook><sheets>", *listed, "</sheets></workbook>"],
        "xl/sharedStrings.xml": ["<sst>", *strings, "</sst>"],
        "xl/styles.xml": ["<styleSheet><cellXfs>", *styles, "</cellXfs></styleSheet>"],
        **{f"xl/{n}.xml": sheet for n in numbers},
    }
    file, packing = io.BytesIO(), {"compression": zipfile.ZIP_DEFLATED, **packing}
    with zipfile.ZipFile(file, "w", compresslevel=1, **packing) as packed:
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
    "empty cells": (lambda: xlsx(["<row>", *many("<c/>", 25_000), "</row>"]), "8,000,000 XML tags"),
    "far row": (lambda: xlsx(['<row r="999999999999"><c><v>1</v></c></row>']), "1,048,576 rows"),
    "wide row": (lambda: xlsx([row(*range(3000))]), "2,500 columns"),
    "sheets": (lambda: xlsx(sheets=501), "500 sheets"),
    "parts": (lambda: xlsx() + b"PK\x01\x02" * 10_001, "10,000 parts"),
    "headings": (lambda: xlsx([row("Date", *range(2400))], sheets=11), "25,000 headings"),
    "one string, often": (
        lambda: xlsx(many(SHARED_CELL, 2), strings=[f"<si><t>{'x' * 30_000}</t></si>"]),
        "32,000,000 characters",
    ),
    "long text": (lambda: xlsx([row("x" * 2_000_000)]), "1,000,000 characters"),
    "long tag": (lambda: xlsx([f'<row x="{"x" * 2_000_000}"/>']), "1,000,000 characters"),
    "runs of text": (lambda: xlsx(strings=["<si>", *many("<t>xxxxx</t>", 90)]), "400,000 char"),
    "nested XML": (lambda: xlsx(many("<a>", 1000)), "64 levels"),
    "XML names": (lambda: xlsx(f"<a{n}/>" for n in range(20_000)), "2,000 names"),
    "entities": (lambda: xlsx(start='<!DOCTYPE a [<!ENTITY b "c">]>'), "is damaged"),
    "bzip2": (lambda: xlsx(compression=zipfile.ZIP_BZIP2), "is damaged"),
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
    "shared strings": (lambda: xlsx(strings=many("<si/>", 7000)), "1,000,000 shared strings"),
    "styles": (lambda: xlsx(styles=many("<xf/>", 7000)), "100,000 styles"),
    "merges": (lambda: xlsx([], many(MERGE.format("A"), 3000)), "200,000 merged ranges"),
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
