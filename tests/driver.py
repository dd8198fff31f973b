"""Plays the app as a person would: real pygame events go through the real frame function."""

import time

import numpy as np
import pygame

from game.cli.main import parse
from game.cli.play import open_app
from game.core.position import SYMBOLS, Tile
from game.features import FEATURES
from game.shell.dialogs.common import ProgressDialog
from game.shell.loop import Loop

from .boards import Shown, layout_of

LEFT, MIDDLE, RIGHT = 1, 2, 3
MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Alt": pygame.KMOD_LALT, "Shift": pygame.KMOD_LSHIFT}
KEY_CODES = {"Enter": pygame.K_RETURN, "+": pygame.K_EQUALS, "-": pygame.K_MINUS}

# A Beginner board that a click at (0, 8) opens all but a little of.
BEGINNER = """
    *........
    .........
    ..*......
    .........
    .......**
    .......*.
    .......**
    .........
    ***......
"""


def press(pos, button=LEFT, touch=False):
    return pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=button, touch=touch)


def release(pos, button=LEFT, touch=False):
    return pygame.Event(pygame.MOUSEBUTTONUP, pos=pos, button=button, touch=touch)


def motion(pos, touch=False):
    return pygame.Event(pygame.MOUSEMOTION, pos=pos, touch=touch)


def key_events(chord):
    """What SDL sends for a key such as "Ctrl+Z", the text that it types included."""
    *held, name = chord.replace("++", "+PLUS").split("+")
    name, mod = name.replace("PLUS", "+"), sum(MODIFIERS[each] for each in held)
    code = KEY_CODES.get(name) or getattr(pygame, f"K_{name.lower() if len(name) == 1 else name.upper()}")
    typed = " " if name == "Space" else name.lower() if len(name) == 1 else ""
    text = [pygame.Event(pygame.TEXTINPUT, text=typed)] if typed and "Ctrl" not in held else []
    return [
        pygame.Event(pygame.KEYDOWN, key=code, mod=mod),
        *text,
        pygame.Event(pygame.KEYUP, key=code, mod=0),
    ]


class Driver:
    patient = True  # it waits for work in the background, however long that turns out to take

    def __init__(self, *arguments, features=FEATURES, effects=False):
        """Effects are off unless they are asked for, so that the squares can be read from any frame."""
        self.app = open_app(parse([str(argument) for argument in arguments]), features)
        self.shell, self.services, self.play = self.app.shell, self.app.services, self.app.screens.home
        self.loop = Loop(self.app)
        self.services.random = np.random.default_rng(1)
        self.services.settings.effects &= effects
        self.now = 0
        self.running = True
        self.sounds = []
        play_aloud = self.shell.audio.play
        self.shell.audio.play = lambda name, volume: (self.sounds.append(name), play_aloud(name, volume))
        take_requests = self.shell.take_requests
        self.shell.take_requests = lambda: [self._known(request) for request in take_requests()]
        self.send().send(after=0)  # the first frame, and the one that follows the loading of the menus

    def _known(self, request):
        """The app passes over an id that nothing defines, since its screen may just have closed."""
        command_id = request.split(":")[0]
        assert self.app.menu_bar.command_of_id(command_id) or command_id in self.app.menus.commands, request
        return request

    def exit(self):
        if self.running:
            self.running = False
            self.app.close()

    # Events and time.

    def send(self, *events, after=1):
        self.now += after
        self.loop.frame(events, self.now)
        if self.patient and self.screen.busy:
            self._await_screen()
        if self.patient and isinstance(self.dialog, ProgressDialog) and not self.services.jobs.pool_is_busy:
            self.patient = False
            self.think().patient = True
        return self

    def _await_screen(self):
        """With no frames, so that how long its threads take changes nothing else."""
        deadline = time.monotonic() + 60
        while self.screen.busy:
            assert time.monotonic() < deadline, "the screen never finished"
            time.sleep(0.001)
            self.app._update_screen()
        self.app.draw()

    def wait(self, ms):
        for _ in range(ms // 10):
            self.send(after=10)
        return self

    def think(self):
        """Wait for the worker's answers, while the game's own time stands still."""
        deadline = time.monotonic() + 60
        while self.services.jobs.busy or self.screen.busy:
            assert time.monotonic() < deadline, "the worker never answered"
            time.sleep(0.002)
            self.send(after=0)
        return self

    def keys(self, *chords):
        for chord in chords:
            self.send(*key_events(chord))
        return self

    def type(self, text):
        return self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def hold(self, modifier):
        return self.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=MODIFIERS[modifier]))

    def click_at(self, pos, button=LEFT):
        return self.send(motion(pos), press(pos, button)).send(release(pos, button))

    def click(self, row, column, button=LEFT):
        """Late enough after the last click not to make a double-click with it."""
        return self.send(after=500).click_at(self.at(row, column), button)

    def flag(self, row, column):
        return self.click(row, column, RIGHT)

    def wheel(self, x, y):
        return self.send(motion(self.screen.camera.view.center), pygame.Event(pygame.MOUSEWHEEL, x=x, y=y))

    def drop(self, path):
        return self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def resize(self, size):
        self.shell.window.native.size = size
        return self.send(pygame.Event(pygame.WINDOWSIZECHANGED))

    # Menus and dialogs, by what they say.

    def choose(self, *names):
        """Click a menu's title, and then its item."""
        for name in names:
            self.click_at(self.find(self.app.menu_bar, name, "menu item").rect.center)
        return self

    def press(self, name):
        """Click the button, check box, option or link that says this."""
        widget = self.find(
            self.dialog or self.screen,
            name,
            "button",
            "check box",
            "option",
            "link",
            "tab",
            "drop-down",
            "column heading",
        )
        return self.click_at(widget.rect.center)

    def pick(self, drop_down, option):
        return self.in_detail().press(drop_down).press(option)

    def in_detail(self):
        """Have My Games show its filters and speed figures."""
        if self.screen.name == "My Games" and not self.screen.details.checked:
            self.press("Filters and speed figures")
        return self

    @staticmethod
    def find(root, name, *roles):
        return next(widget for widget in root.walk() if widget.name == name and widget.role in roles)

    # Games.

    def deal(self, text=BEGINNER):
        """Make the coming deal this one. The game stays freshly dealt, and so ranked."""
        self.play.session.lay(layout_of(text))
        return self

    def win(self, taking_ms=0):
        self.click(0, 8).send(after=taking_ms)
        for square in np.argwhere(~self.play.session.record.layout).tolist():
            if self.play.board.tile(tuple(square)) == Tile.COVERED:
                self.click(*square)
        return self

    # What can be seen.

    @property
    def screen(self):
        return self.app.screen

    @property
    def dialog(self):
        return self.shell.dialogs[-1] if self.shell.dialogs else None

    @property
    def message(self):
        area = getattr(self.screen, "messages", None) or self.screen.status
        return area.name.replace("\u00a0", " ")

    @property
    def figures(self):
        """The overall ones in My Games, each with its note in brackets."""
        overall = self.in_detail().screen.tabs["overview"].found.overall
        return {title: f"{value} ({note})" if note else value for title, _, value, note in overall}

    def column(self, title, table=None):
        table = table or self.screen.history.table
        place = [heading.name for heading in table.headings.children].index(title)
        return [table.cells(row)[place].replace("\u00a0", " ") for row in range(table.count)]

    @property
    def highlights(self):
        return self.screen.messages.message.highlights

    @property
    def surface(self):
        return self.shell.window.surface

    def at(self, row, column):
        return self.screen.camera.rect_of((row, column)).center

    def pixels(self, rect):
        return pygame.image.tobytes(self.surface.subsurface(rect), "RGB")

    def tile(self, row, column):
        """The symbol of the sprite drawn on a square, or `~` if it is none of them."""
        drawn = self.pixels(self.screen.camera.rect_of((row, column)))
        sprites = self.shell.theme.sprites(self.screen.square_size).tiles
        return next(
            (
                s
                for s, tile in zip(SYMBOLS, sprites, strict=False)
                if pygame.image.tobytes(tile, "RGB") == drawn
            ),
            "~",
        )

    @property
    def shown(self):
        """The board, read from the window's pixels."""
        rows, columns = self.screen.board.rules.shape
        return Shown("\n".join("".join(self.tile(r, c) for c in range(columns)) for r in range(rows)))

    @property
    def face(self):
        faces = self.shell.theme.sprites(self.screen.area.frame_size).faces
        drawn = [pygame.image.tobytes(face, "RGB") for face in faces].index(
            self.pixels(self.screen.area.face)
        )
        return ("smiling", "anxious", "dead", "sunglasses", "pressed")[drawn]

    @property
    def clock_ms(self):
        return self.play.session.clock.read(self.now)

    @property
    def tiles(self):
        """Those under a fresh board, once the writes have landed."""
        self.stored()
        return {each.name: each.link.note for each in self.send().screen.messages.children if each.link.note}

    def stored(self, columns="outcome"):
        self.services.database.writer.wait(30)
        rows = self.services.database.query(f"SELECT {columns} FROM games ORDER BY played_at, time_ms")
        return rows if "," in columns else [value for (value,) in rows]
