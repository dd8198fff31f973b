"""Who may import what, in every spelling. docs/architecture.md draws the same table."""

import ast
import graphlib
import importlib.util
import os
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from .needs import ROOT

BELOW_UI = "core dealing solver coach formats storage worker importing pictures"
SCREENS = f"{BELOW_UI} ui ui.system ui.widgets ui.board screens"
MAY_IMPORT = {
    "__init__": "",
    "deferred": "",
    "core": "",
    "formats": "core",
    "solver": "core",
    "worker": "core",
    "dealing": "core solver",
    "coach": "core solver",
    "pictures": "core solver",
    "storage": "core formats pictures",
    "importing": "core formats storage worker",
    "ui": "core",
    "ui.system": "core ui",
    "ui.widgets": "core ui ui.system",
    "ui.board": "core ui ui.system ui.widgets",
    "screens": SCREENS,
    "commands": SCREENS,
    "reader": SCREENS,
    "app": f"{SCREENS} commands reader",
    "loop": f"{SCREENS} commands app",
    "cli": f"{SCREENS} commands app loop deferred",
}
FEATURES = ("daily", "course", "my_games", "replay", "study")
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "game").rglob("*.py"))
}


def part_of(module):
    _, first, *rest = module.split(".")
    return f"ui.{rest[0]}" if first == "ui" and len(rest) > 1 else first


def feature_of(module):
    """A screen other than the game. Only the commands know of it, so it could be deleted."""
    return next((name for name in FEATURES if f"{module}.".startswith(f"game.screens.{name}.")), None)


def imported(module, node):
    """The files of ours, and the outside packages, that an import statement names."""
    if isinstance(node, ast.Import):
        return {alias.name.split(".")[0] for alias in node.names}
    if not node.level:
        return {node.module.split(".")[0]}
    base = importlib.util.resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
    places = ([f"{base}.{a.name}", f"{base}.{a.name}.__init__", base, f"{base}.__init__"] for a in node.names)
    return {next(place for place in each if place in SOURCES) for each in places}


def faults(sources):
    graph = {}
    for module, source in sources.items():
        tree, part, graph[module] = ast.parse(source), part_of(module), set()
        allowed = {part, "__init__", *MAY_IMPORT[part].split()}
        barred = {"game", "minesweeper", "scipy"} | ({"importlib"} if part != "deferred" else set())
        barred |= (
            {"pygame"} if part in BELOW_UI.split() and module != "game.features.screenshots.pixels" else set()
        )
        barred |= {"time", "random", "os", "pathlib"} if part == "core" else set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id == "__import__":
                yield f"{module} imports by name"
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                inside = (each for each in ast.walk(node) if isinstance(each, ast.Import | ast.ImportFrom))
                yield from (f"{module} imports inside {node.name}" for _ in inside)
            if isinstance(node, ast.Import | ast.ImportFrom):
                for target in imported(module, node):
                    if target in barred or (target in sources and part_of(target) not in allowed):
                        yield f"{module} imports {target}"
                    if feature_of(target) not in (None, feature_of(module)) and part == "screens":
                        yield f"{module} imports the feature {target}"
                    graph[module].add(target)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield f"a circle: {' <- '.join(error.args[1])}"


def test_imports_run_one_way_and_stand_at_the_top():
    assert list(faults(SOURCES)) == []


@pytest.mark.parametrize(
    ("module", "line", "fault"),
    [
        ("core.deal", "from .. import screens, storage", "imports game.screens.__init__"),
        ("core.deal", "from ..storage.settings import Settings", "imports game.storage.settings"),
        ("core.deal", "from ..storage import settings as stored", "imports game.storage.settings"),
        ("core.deal", "import game.storage", "imports game"),
        ("core.deal", "from game import storage", "imports game"),
        ("core.deal", "import importlib", "imports importlib"),
        ("core.deal", "__import__('os')", "by name"),
        ("core.deal", "def late():\n    from . import grid", "inside late"),
        ("solver.odds.sweep", "from ...coach import hint", "imports game.coach.hint"),
        ("storage.settings", "from pygame import Rect", "imports pygame"),
        ("pictures.lattice", "import pygame", "imports pygame"),
        ("ui.system.window", "from ..widgets import widget", "imports game.ui.widgets.widget"),
        ("screens.play.aids", "if TYPE_CHECKING:\n    from .screen import PlayScreen", "a circle"),
        ("screens.play.screen", "from ..course import chapters", "the feature"),
        ("solver.odds.sweep", "from . import odds", "a circle"),
    ],
)
def test_the_check_sees(module, line, fault):
    spoiled = SOURCES | {f"game.{module}": f"{SOURCES[f'game.{module}']}\n{line}"}
    assert any(fault in found for found in faults(spoiled))


def test_no_two_types_share_a_name():
    classes = (node for source in SOURCES.values() for node in ast.parse(source).body)
    names = Counter(node.name.lstrip("_") for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    packages = {module.removesuffix(".__init__") for module in SOURCES if module.endswith("__init__")}
    assert {package.replace("game", "minesweeper", 1) for package in packages} <= set(listed)


def loaded_by(script):
    script = f"""
import sys, types
from game.cli.main import main, parse
{script}
print(*(name for name, module in sys.modules.items() if type(module) is types.ModuleType))
"""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    return subprocess.check_output(
        [sys.executable, "-c", script], cwd=ROOT, env=environment, text=True
    ).split()


def test_the_first_frame_loads_only_the_classic_game():
    loaded = loaded_by("from game.cli.play import open_app; open_app(parse([])).draw()")
    later = ("game.solver", "game.coach.", "game.formats", "game.screens.dialogs.", "multiprocessing")
    assert "game.play.screen" in loaded
    assert "chardet" not in loaded
    assert [name for name in loaded if name.startswith(later)] == []


def test_the_larger_features_load_only_when_they_are_opened():
    loaded = loaded_by("from game.cli.play import open_app; open_app(parse([])).menus.current()")
    assert "game.features.course.actions" in loaded
    assert [
        name
        for name in loaded
        if name.startswith(("game.screens.course.", "game.screens.my_games.", "game.screens.study."))
    ] == []


def test_a_sub_command_loads_no_pygame():
    assert "pygame" not in loaded_by("main(['generate'])")
