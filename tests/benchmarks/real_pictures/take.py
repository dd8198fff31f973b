"""Play other programs on layouts that we choose, and save screenshots beside their right readings."""

import random
import sys
import tempfile
import time
from contextlib import closing
from itertools import product
from pathlib import Path

import numpy as np
import pygame

from game.core.position import Tile

from ...window.desktop import wait_for
from .play import Play
from .programs import PROGRAMS
from .screen import HEIGHT, WIDTH, Screen

THEMES = {
    "open": (
        *("gnome-bgcolors", "gnome-bgcolors_dark", "gnome-default", "gnome-default_dark"),
        *("kmines-default", "kmines-classic", "kmines-green"),
    ),
    "aside": (
        "gnome-classic",
        "gnome-classic_dark",
        "kmines-graveyard-mayhem",
        "sgt-plain",
        "sgt-plain_dark",
    ),
}
BOARDS = (16, 16, 40), (9, 9, 10), (16, 30, 99), (8, 8, 10), (12, 20, 55)  # rows, columns and mines
GAMES_PER_BOARD = 2
STAGES = (0.05, 0.3), (0.4, 0.65), (0.75, 0.95)  # the share of safe squares that are open
WALLPAPERS = "#1d3557-#a8dadc", "#3d0a3f-#e95420", "#202020-#505050", "#dfe9f3-#6a994e"


class Sitting:
    """One theme of one program."""

    def __init__(self, screen, name, folder, seed):
        program, theme = name.split("-", 1)
        self.screen, self.program = screen, PROGRAMS[program](screen, theme)
        self.prefix, self.dice = folder / f"{program}-{theme.replace('-', '_')}", random.Random(name + seed)
        self.process = self.window = self.area = self.middles = self.untouched = None
        self.taken = 0

    def take_all(self):
        wallpaper = f"gradient:{self.dice.choice(WALLPAPERS)}"
        self.screen.run("display", "-size", f"16x{HEIGHT}", "-window", "root", wallpaper)
        for number, board in enumerate(BOARDS):
            for game in range(GAMES_PER_BOARD):
                try:
                    self._take_game(Play(self.dice, *board), keeps_loss=game == number % GAMES_PER_BOARD)
                except AssertionError as error:
                    print(f"{self.prefix.name}: a game on {board} is left out: {error}", file=sys.stderr)
                    self._quit()
            self._quit()

    def _take_game(self, play, keeps_loss):
        self._begin(play)
        clicks = play.open(play.first)
        if not self.program.takes_layout_at_start:
            self._click(clicks)
        for stage in STAGES:
            before = play.tiles.copy()
            self._click(play.advance(self.dice.uniform(*stage), self.program.has_questions))
            if stage == STAGES[0] or (before != play.tiles).any():
                self._save(play)
        if clicks := play.lose(self.program.shows_mines):
            self._click(clicks)
            if keeps_loss:
                time.sleep(5)  # for a flash or a message to pass
                self._save(play, "-lost")
        if not clicks or not self.program.plays_again:
            self._quit()

    def _begin(self, play):
        if not self.process:
            self.process = self.program.start(play)
            self.window = self.screen.window_of(self.process)
        self.program.deal(play)
        rows, columns = play.mines.shape
        side = self.dice.uniform(20, min(84, (HEIGHT - 180) / (rows + 2), (WIDTH - 300) / (columns + 2)))
        width = min(WIDTH - 20, int(side * (columns + 2) + self.dice.uniform(150, 350)))
        height = int(side * (rows + 2) + 110)
        self._settled()
        self.screen.run("wmctrl", "-ir", self.window, "-e", f"0,5,5,{width},{height}")
        self._settled()
        width, height = self.screen.with_frame(self.window).size  # a program may need more than it was given
        x, y = (self.dice.randint(0, max(0, room)) for room in (WIDTH - width, HEIGHT - height))
        self.screen.run("wmctrl", "-ir", self.window, "-e", f"0,{x},{y},-1,-1")
        self._click([])
        self._settled()
        self.area = self.screen.inside(self.window)
        self.middles = wait_for(lambda: self.program.squares(self._settled(), rows, columns), "a board", 15)
        self.untouched = self.screen.pixels(self.area)

    def _click(self, clicks):
        words = []
        for (row, column), button in clicks:
            x, y = self.area.x + self.middles[1][column], self.area.y + self.middles[0][row]
            words += ["mousemove", x, y, "sleep", 0.01, "click", "--delay", 10, button]
        self.screen.run("xdotool", *words, "mousemove", WIDTH - 1, HEIGHT - 1)

    def _settled(self):
        """The inside of the window, once it has stopped changing."""
        last, area = None, self.screen.inside(self.window)
        while not np.array_equal(last, last := self.screen.pixels(area)):
            time.sleep(0.3)
        return last

    def _save(self, play, suffix=""):
        wait_for(
            lambda: agrees(self._settled(), self.untouched, self.middles, play.tiles, self.program),
            "the position",
            8,
        )
        area = None if self.dice.random() < 0.2 else self.screen.with_frame(self.window)
        self.taken += 1
        name = f"{self.prefix}-{self.taken:03}{suffix}"
        pygame.image.save(
            pygame.surfarray.make_surface(self.screen.pixels(area).swapaxes(0, 1)), f"{name}.png"
        )
        Path(f"{name}.mine").write_text(play.text(), encoding="utf-8")

    def _quit(self):
        if self.process:
            self.process.kill()  # so that it saves no settings over the next ones
            self.process.wait()
        self.process = None


def agrees(pixels, untouched, middles, tiles, program):
    """Whether each square is most like the first of its own kind, which a lost click would break."""
    looks, translucent = program.looks(tiles), program.translucent
    reach = int(np.diff(middles[0]).min() * (0.44 if translucent else 0.38))
    steps = np.arange(-reach, reach, max(1, reach // 8))
    ys, xs = (each[:, None] + steps for each in middles)
    shifted = [
        pixels[ys[:, None, :, None] + down, xs[None, :, None, :] + right].reshape(looks.size, -1)
        for down, right in product((0, -1, 1), repeat=2)  # squares may differ in size by a pixel
    ]
    drawn = [square.tobytes() for square in shifted[0]]
    if len(set(zip(drawn, tiles.flat, strict=True))) > len(set(drawn)):  # two tiles are drawn the same
        return False
    squares = np.array(shifted, np.int16)
    if translucent:  # the backdrop makes a few squares unlike their kind, so the new game is compared too
        changed = (pixels != untouched)[ys[:, None, :, None], xs[None, :, None, :]].any((2, 3, 4))
        if (changed != (tiles != Tile.COVERED)).any():
            return False
        colors = squares.reshape(*squares.shape[:2], -1, 3)
        colors -= np.median(colors, axis=2, keepdims=True).astype(np.int16)
    _, firsts, own = np.unique(looks.ravel(), return_index=True, return_inverse=True)
    distances = np.array(
        [np.square(squares - squares[0, first], dtype=np.int32).sum(2).min(0) for first in firsts]
    )
    return bool(
        ((distances <= distances[own, np.arange(looks.size)]).sum(0) == 1).mean()
        >= (0.93 if translucent else 1)
    )


def take(folder, only, seed, display):
    with tempfile.TemporaryDirectory() as home, closing(Screen(Path(home), display)) as screen:
        screen.prepare()
        for part, names in THEMES.items():
            for name in names:
                if not only or name in only:
                    (folder / part).mkdir(parents=True, exist_ok=True)
                    sitting = Sitting(screen, name, folder / part, seed)
                    sitting.take_all()
                    print(f"{part}/{name}: {sitting.taken} pictures", flush=True)
