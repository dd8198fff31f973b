"""Start Minesweeper. Run with --help for the options."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("minesweeper: Python 3.11 or newer is needed")

    from game.cli.main import main

    sys.exit(main())
