"""Run the benchmarks named on the command line, or all of them, and print a Markdown table."""

import importlib
import os
import sys
from pathlib import Path


def main():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark named {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    print("| Work | Ours | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in names:
        for row in importlib.import_module(f"{__package__}.{name}").measure():
            print(row, flush=True)


if __name__ == "__main__":
    main()
