"""Take screenshots of GNOME Mines, KMines and Tatham's Mines, or score the reader on a folder of pictures."""

import argparse
from pathlib import Path

from .score import CHANGES, score
from .take import take


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    taking = commands.add_parser("take", help="fill FOLDER/open and FOLDER/aside")
    taking.add_argument("folder", type=Path)
    taking.add_argument("themes", nargs="*", help="such as gnome-default_dark; all if none is named")
    taking.add_argument("--seed", default="0")
    taking.add_argument("--display", help="such as :76; a free one by default")
    scoring = commands.add_parser("score", help="read each picture that has a .mine file beside it")
    scoring.add_argument("folder", type=Path)
    scoring.add_argument("--only", default="", help="the pictures whose names hold this text")
    for name, change in CHANGES.items():
        scoring.add_argument(f"--{name}", action="store_true", help=change.__doc__)
    given = parser.parse_args()
    if given.command == "take":
        take(given.folder, given.themes, given.seed, given.display)
    else:
        score(given.folder, given.only, [name for name in CHANGES if getattr(given, name)])


if __name__ == "__main__":
    main()
