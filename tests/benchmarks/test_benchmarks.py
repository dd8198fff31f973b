"""No benchmark runs in the suite, so this keeps each in step with the names that it uses."""

import importlib
from pathlib import Path

import pytest

from ..needs import need_peer

FILES = sorted(Path(__file__).parent.glob("[a-z]*.py"))


@pytest.mark.parametrize("name", [file.stem for file in FILES if "\ndef measure(" in file.read_text("utf-8")])
def test_every_benchmark_loads(name):
    need_peer()
    assert callable(importlib.import_module(f".{name}", __package__).measure)
