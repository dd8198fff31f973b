"""Things that a test may need beyond requirements.txt. Without them it skips, except in CI."""

import importlib.util
import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT.parent / "shared"
REPLAYS = SAMPLES / "replays"

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows")
removes_open_files = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows removes no file that is open"
)

WHEEL, GIT = (pytest.param(copy, marks=pytest.mark.packages) for copy in ("wheel", "git"))
STANDALONE = pytest.param("standalone", marks=pytest.mark.standalone)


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
    return need_samples("replays")


def need_samples(name):
    """Other people's files, which are not ours to ship."""
    need((SAMPLES / name).is_dir(), f"the sample files in {SAMPLES / name}")
    return SAMPLES / name


def installed(copy):
    """The command of a copy that .ci/full has made. Its tests are run only by their mark, and never skip."""
    return Path(os.environ[f"MINESWEEPER_{copy.upper()}"])
