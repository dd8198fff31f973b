"""Run the benchmarks named on the command line, or all of them, and print a Markdown table."""

import os
import subprocess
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
    sys.stdout.flush()
    for name in names:  # each in a process of its own, so that none inherits another's memory
        script = f"from {__package__}.{name} import measure\nfor row in measure(): print(row, flush=True)"
        subprocess.run([sys.executable, "-c", script], check=True)


if __name__ == "__main__":
    main()
