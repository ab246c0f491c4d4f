"""What was kept of each release. Nothing in those folders is ever changed."""

import gzip
import json
from pathlib import Path

RELEASES = sorted(folder for folder in Path(__file__).parent.glob("[0-9]*") if folder.is_dir())


def expected_of(release):
    return json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))


def trimmed(now, then):
    """Less the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now
