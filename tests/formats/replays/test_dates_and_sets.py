import json
from datetime import datetime

import pytest

from game.cli.main import main
from game.formats.errors import BadFileError
from game.formats.registry import dump, load

from ...features.importing.archives import evfs, later
from ..builders import avf, evf, rawvf

START = datetime(2025, 9, 3, 17, 0, 8)
UNIX = int(START.timestamp())


@pytest.mark.parametrize(
    "text", ["3.9.2025.17:00:08:6660", "2025-09-03T17:00:08", "2025-09-03 17:00:08.5", UNIX, UNIX * 10**6 + 5]
)
def test_a_timestamp_in_any_usual_form(text):
    assert load("a.rawvf", rawvf(header=f"Timestamp: {text}\n".encode())).played_at == START


@pytest.mark.parametrize("text", ["", "0", "yesterday", "31.2.2025.17:00:08", "0001-01-01", "9" * 17, "\xff"])
def test_a_date_that_makes_no_sense_is_none(text):
    assert load("a.rawvf", rawvf(header=f"Timestamp: {text}\n".encode("latin-1"))).played_at is None


def test_a_date_goes_through_every_conversion():
    record = load("a.avf", avf())
    for name in ("a.evf", "a.rawvf", "a.evf"):
        assert (record := load(name, dump(name, record))).played_at == START


@pytest.mark.parametrize("version", [0, 1, 2])
def test_early_evf_lacks_the_settings_and_at_first_the_device(version):
    data = bytes([version, 0xA0]) + evf(3)[3:].replace(b"XX\0id\0", b"XX\0id\0" if version == 2 else b"XX\0")
    assert load("a.evf", data).entries == load("a.evf", evf(3)).entries


def test_a_set_is_analyzed_game_by_game_and_is_not_one_replay(tmp_path, capsys):
    (path := tmp_path / "a.evfs").write_bytes(evfs(evf(3), evf(4, later(60))))
    assert main(["analyze", "--json", str(path)]) == 0
    assert [json.loads(line)["time_ms"] for line in capsys.readouterr().out.splitlines()] == [2340, 2400]
    assert load("a.evfs", evfs(evf(3))).time_ms == 2340
    with pytest.raises(BadFileError, match="set of 2 games"):
        load("a.evfs", path.read_bytes())
