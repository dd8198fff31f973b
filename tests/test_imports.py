"""Who may import what, in every spelling. docs/contributing/architecture.md draws the same table."""

import ast
import graphlib
import importlib.util
import os
import subprocess
import sys

import pytest

from game.features import FEATURES

from .needs import ROOT

WINDOWLESS = "core solver dealing par coach formats storage jobs console"
BELOW_SHELL = f"{WINDOWLESS} ui ui.system ui.widgets ui.board"
MAY_IMPORT = {
    "__init__": "",
    "lazy": "",
    "core": "",
    **dict.fromkeys(("solver", "par", "formats", "jobs", "console", "ui"), "core"),
    **dict.fromkeys(("dealing", "coach"), "core solver"),
    "storage": "core formats",
    "ui.system": "core ui",
    "ui.widgets": "core ui ui.system",
    "ui.board": "core ui ui.system ui.widgets",
    "shell": BELOW_SHELL,
    "play": f"{BELOW_SHELL} shell",
    "screen_reader": f"{BELOW_SHELL} shell play",
    **{
        f"features.{each.name}": " ".join(
            [BELOW_SHELL, "shell play", *(f"features.{name}" for name in each.needs)]
        )
        for each in FEATURES
    },
    "features": " ".join(f"features.{each.name}" for each in FEATURES),
    "cli": f"{BELOW_SHELL} shell play screen_reader features",  # the list, and no feature itself
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "game").rglob("*.py"))
}


def part_of(module):
    _, first, *rest = module.split(".")
    return f"{first}.{rest[0]}" if first in ("ui", "features") and len(rest) > 1 else first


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
        allowed = {part, "__init__", "lazy", *MAY_IMPORT[part].split()}
        barred = {"game", "minesweeper", "scipy"} | ({"importlib"} if part != "lazy" else set())
        barred |= {"pygame"} if part in WINDOWLESS.split() else set()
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
        ("core.deal", "from ..storage import settings as stored", "imports game.storage.settings"),
        ("core.deal", "import game.storage", "imports game"),
        ("core.deal", "import importlib", "imports importlib"),
        ("core.deal", "__import__('os')", "by name"),
        ("core.deal", "def late():\n    from . import grid", "inside late"),
        ("storage.settings", "from pygame import Rect", "imports pygame"),
        ("play.aids", "if TYPE_CHECKING:\n    from .screen import PlayScreen", "a circle"),
        ("play.screen", "from ..features.course import chapters", "imports game.features.course"),
        ("cli.solve", "from ..features.screenshots import reading", "imports game.features.screenshots"),
        ("features.daily.actions", "from ..course import chapters", "imports game.features.course"),
    ],
)
def test_the_check_sees(module, line, fault):
    module = f"game.{module}"
    spoiled = dict.fromkeys(SOURCES, "") | {"game.play.screen": "from .aids import Aids", module: line}
    assert any(fault in found for found in faults(spoiled))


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


def of_features(loaded):
    """Those beyond their tables."""
    return [name for name in loaded if name.startswith("game.features.") and name.count(".") > 2]


def test_the_first_frame_loads_only_the_classic_game():
    loaded = loaded_by("from game.cli.play import open_app; open_app(parse([])).draw()")
    later = (
        "game.solver",
        "game.coach.",
        "game.formats",
        "game.shell.dialogs.",
        "multiprocessing",
        "chardet",
    )
    assert "game.play.screen" in loaded
    assert [name for name in loaded if name.startswith(later)] + of_features(loaded) == []


def test_the_menus_load_no_feature():
    loaded = loaded_by("from game.cli.play import open_app; open_app(parse([])).menus")
    assert ("game.play.menus" in loaded, of_features(loaded)) == (True, [])


def test_a_sub_command_loads_no_pygame():
    assert "pygame" not in loaded_by("main(['generate'])")
