"""Stands in for a screen reader: a request to a line in, an answer to a line out, both in JSON.

The system's Python runs it, since `pyatspi` cannot be installed in a virtual environment.
"""

import json
import sys

import pyatspi
from gi.repository import GLib


def walk(node):
    yield node
    for child in filter(None, node):
        yield from walk(child)


def nodes():
    while GLib.MainContext.default().iteration(False):
        pass
    for application in filter(None, pyatspi.Registry.getDesktop(0)):
        application.clearCache()
        for window in filter(None, application):
            yield from walk(window)


def described(node):
    return {
        "role": node.getRoleName(),
        "name": node.name,
        "description": node.description,
        "states": [pyatspi.stateToString(state) for state in node.getState().getStates()],
        "box": list(node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)),
    }


def answer(verb, ending=""):
    if verb == "read":
        return [described(node) for node in nodes()]
    if not (node := next((each for each in nodes() if each.name.endswith(ending)), None)):
        return False
    return node.queryAction().doAction(0) if verb == "click" else node.queryComponent().grabFocus()


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            result = answer(*json.loads(line))
        except (GLib.Error, NotImplementedError):  # a node went while it was being read
            result = None
        print(json.dumps(result), flush=True)
