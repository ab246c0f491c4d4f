"""What was kept of each release. Nothing in those folders is ever changed.

1.0.0+logins is a second sample that 1.0.0 made, since nobody is logged in to the first.
"""

import gzip
import json
import zipfile
from pathlib import Path

RELEASES = sorted(folder for folder in Path(__file__).parent.glob("[0-9]*") if folder.is_dir())
# A figure's numbers stay. Its words, and what it is compared with, may be bettered.
INTERPRETATION = {"question", "reading", "finding", "baseline", "expected"}


def expected_of(release):
    expected = json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))
    for table in expected["figures"]:
        table[:] = [{key: row[key] for key in row.keys() - INTERPRETATION} for row in table]
    return expected


def secret_key_of(release):
    with zipfile.ZipFile(release / "backup.zip") as backup:
        return json.loads(backup.read("manifest.json"))["secret_key"]


def trimmed(now, then):
    """Less the keys and figures that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and _are_figures(then):
        now = [each for each in now if each["key"] in {old["key"] for old in then}]
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now


def _are_figures(listed):
    return bool(listed) and isinstance(listed[0], dict) and "sample_unit" in listed[0]
