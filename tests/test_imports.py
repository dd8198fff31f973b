"""Imports run one way."""

import ast
import os
import subprocess
import sys

import pytest

from .needs import ROOT

LAYERS = ["core", "solver formats", "storage worker", "ui", "screens", "commands", "app", "loop", "cli"]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
MODULES = sorted(path.relative_to(ROOT / "game") for path in (ROOT / "game").rglob("[a-z]*.py"))


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_a_module_imports_only_from_its_own_layer_and_those_below(module):
    layer = module.parts[0].removesuffix(".py")
    forbidden = {"game", "scipy"} | ({"pygame"} if RANK[layer] < RANK["ui"] else set())
    forbidden |= {"time", "random", "os", "pathlib"} if layer == "core" else set()
    for node in ast.walk(ast.parse((ROOT / "game" / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            assert not {alias.name.split(".")[0] for alias in node.names} & forbidden
        elif isinstance(node, ast.ImportFrom) and not node.level:
            assert node.module.split(".")[0] not in forbidden
        elif isinstance(node, ast.ImportFrom) and node.level == len(module.parts) and node.module:
            target = node.module.split(".")[0]
            assert target == layer or RANK[target] < RANK[layer], f"{module} imports {node.module}"


def test_the_first_frame_loads_only_the_classic_game():
    script = """
import sys
from game.cli.main import parse
from game.cli.play import open_app
open_app(parse([])).draw()
print(*sys.modules)
"""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=ROOT, env=environment, text=True
    ).split()
    later = ("game.solver.", "game.formats.registry", "game.screens.dialogs", "multiprocessing")
    assert "game.screens.play" in loaded
    assert [name for name in loaded if name.startswith(later)] == []
