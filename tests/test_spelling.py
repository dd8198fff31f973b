"""What players and readers see is in US spelling. Identifiers and stored names are not text."""

import ast
import re

import pytest

from .needs import ROOT

UK = re.compile(
    r"""\b(?:
        \w*(?:col|neighb|behavi|fav|hon|flav|hum|lab|rum|endeav)our\w*
        | \w*(?:cent|met|lit|fib)re[sd]? | centring | grey\w*
        | \w*(?:minim|maxim|optim|recogn|organ|custom|normal|initial|serial|summar|random|synthes|real|visual
              |emphas|memor|priorit|general|special|standard|categor|synchron|final|local|util|apolog|penal)
          is(?:e[sdr]?|ing|ations?|able)
        | (?:anal|paral)ys(?:e[dr]?|ing) | practis(?:e[sd]?|ing)
        | \w*(?:cancel|label|model|travel|level|signal|total|dial|fuel)l(?:ed|ing|er)
        | (?:licen|defen|offen)ces? | catalogues? | dialogues? | judgements? | programmes? | artefacts?
        | (?:after|back|for|to|up|down)wards | whilst | amongst | learnt | spelt
        | maths | per\ cent | anticlockwise
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
STORED_NAMES = {"colour_blind"}
FILES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    *sorted(path for kind in ("*.py", "*.txt") for path in (ROOT / "game").rglob(kind)),
]


def texts_of(path):
    """A module's string literals but for docstrings, or a page's prose without its code."""
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return [re.sub(r"(?s)```.*?```|`[^`]*`", "", source)]
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    literals = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [re.sub(r"\{\w+", "", text) for text in literals if isinstance(text, str)]  # less a blank's name


def test_all_text_is_in_us_spelling():
    found = [
        f"{path.relative_to(ROOT)}: {word}"
        for path in FILES
        for text in texts_of(path)
        for word in UK.findall(text)
        if word not in STORED_NAMES
    ]
    assert found == []


@pytest.mark.parametrize(
    ("uk", "us"),
    [
        ("Neighbours", "Neighbors"),
        ("minimised", "minimized"),
        ("centre", "center"),
        ("cancelled", "canceled"),
        ("analyse", "analysis"),
        ("practise", "otherwise"),
    ],
)
def test_the_spellings_are_told_apart(uk, us):
    assert UK.search(uk)
    assert not UK.search(us)
