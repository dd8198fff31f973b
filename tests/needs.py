"""Things that a test may need beyond requirements.txt. Without them it skips, except in CI."""

import importlib.util
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
REPLAYS = ROOT.parent / "shared" / "replays"


def need(present, what):
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")


def need_peer():
    need(importlib.util.find_spec("ms_toollib"), "the ms_toollib package")
    return importlib.import_module("ms_toollib")


def need_replays():
    need(REPLAYS.is_dir(), "the sample replays")
    return REPLAYS
