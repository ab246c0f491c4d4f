import json

from tests.records import CASES, CASES_FILE, as_lines
from tests.servers import Installation


def test_replay_prints_a_line_for_each_record_and_fails_if_any_is_bad(installation):
    done = installation.run("replay", CASES_FILE)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    for line in lines:
        line.pop("detail", None)
    assert (done.returncode, lines) == (1, [case["expect"] for case in CASES])


def test_replay_needs_no_database_and_no_data_folder(tmp_path):
    (tmp_path / "good.jsonl").write_text(as_lines(CASES[:2]))
    done = Installation(tmp_path, DATABASE_URL="nonsense").run("replay", "good.jsonl")
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", 2)
    assert not (tmp_path / "data").exists()


def test_a_missing_file_gets_one_sentence(installation):
    done = installation.run("replay", "absent.jsonl")
    assert done.returncode == 1
    assert done.stderr == "CommandError: absent.jsonl cannot be read: No such file or directory.\n"
