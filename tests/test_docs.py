"""The manual's examples are run, and its links and paths lead somewhere."""

import re
import shutil
import subprocess
import sys

import pytest

from .needs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLE = "features/wins"
# A paragraph that begins with a file's path, and then that file.
LISTING = re.compile(r"^`(\S+)` (?:.+\n)+\n```\w+\n((?s:.*?))^```", re.MULTILINE)


def test_the_example_of_a_feature_passes_its_own_test(tmp_path):
    for name in ("game", "sprites", "sounds"):
        shutil.copytree(ROOT / name, tmp_path / name)
    page = (ROOT / "docs/contributing/features.md").read_text(encoding="utf-8")
    files = {f"tests/{path.name}": path.read_text(encoding="utf-8") for path in ROOT.glob("tests/*.py")}
    files |= {"tests/features/__init__.py": "", f"tests/{EXAMPLE}/__init__.py": ""}
    for name, text in (files | dict(LISTING.findall(page))).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    listed = tmp_path / "game/features/__init__.py"
    text = listed.read_text(encoding="utf-8").replace("from . import ", "from . import wins, ")
    listed.write_text(text.replace("for each in (", "for each in (wins, "), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", f"tests/{EXAMPLE}"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_example_in_python_prints_what_its_last_comment_says(capsys):
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"
    paths = re.findall(r"`((?:game|tests|\.ci)/[\w./]*)`", text)
    assert [path for path in paths if EXAMPLE not in path and not (ROOT / path).exists()] == []
