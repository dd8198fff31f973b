"""Run the benchmarks named on the command line, or all of them, and print a Markdown table."""

import importlib
import os
import subprocess
import sys
from pathlib import Path


def run(name):
    try:
        for row in importlib.import_module(f"tests.benchmarks.{name}").measure():
            print(row, flush=True)
    except (ModuleNotFoundError, FileNotFoundError, SystemExit) as lack:
        print(f"{name} is skipped: {lack}", file=sys.stderr)


def main():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark named {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    print("| Work | Ours | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|", flush=True)
    for name in names:  # each in a process of its own, so that none inherits another's memory
        subprocess.run(
            [sys.executable, "-c", f"from {__package__}.__main__ import run; run({name!r})"], check=True
        )


if __name__ == "__main__":
    main()
