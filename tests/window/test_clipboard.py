"""A screenshot on the real clipboard."""

import shutil
import subprocess

from ..needs import need
from .desktop import wait_for

BOARD = "\n".join(
    [
        "......*..",
        ".......*.",
        "......*..",
        "........*",
        ".....*...",
        ".*.......",
        "...*...*.",
        "*........",
        "....*....",
    ]
)


def test_a_pasted_screenshot_is_studied(launch):
    need(shutil.which("xclip"), "xclip")
    paste_a_screenshot(launch(board=BOARD, size=24))


def paste_a_screenshot(game):
    game.find_board().click(0, 0)
    desktop, shot, clipboard = game.desktop, game.folder / "shot.png", ("xclip", "-selection", "clipboard")
    rows = wait_for(
        lambda: (
            (shown := game.shown(9, 9))[0] == "0"
            and "~" not in shown
            and shown == game.shown(9, 9)
            and shown.split()
        ),
        "the opening",
    )
    desktop.run("import", "-silent", "-window", game.window, shot)
    desktop.start([*clipboard, "-quiet", "-target", "image/png", shot], stderr=subprocess.DEVNULL)
    wait_for(lambda: b"image/png" in desktop.run(*clipboard, "-out", "-target", "TARGETS"), "the copy")
    height = game.rect.height
    game.keys("ctrl+v")
    wait_for(lambda: game.rect.height != height, "the study board, whose bands differ")
    game.keys("Return")  # the usual mine count is right

    def copied():
        game.keys("ctrl+c")
        return desktop.run(*clipboard, "-out", "-target", "UTF8_STRING").startswith(b"9x9x10")

    wait_for(copied, "the position")
    assert desktop.run(*clipboard, "-out").decode().split()[1:] == rows
