"""What was kept of each release. Nothing in those folders is ever changed.

1.0.0+logins is a second sample that 1.0.0 made, since nobody is logged in to the first.
"""

import gzip
import json
import zipfile
from pathlib import Path

RELEASES = sorted(folder for folder in Path(__file__).parent.glob("[0-9]*") if folder.is_dir())


def expected_of(release):
    return json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))


def secret_key_of(release):
    with zipfile.ZipFile(release / "backup.zip") as backup:
        return json.loads(backup.read("manifest.json"))["secret_key"]


def trimmed(now, then):
    """Less the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now
