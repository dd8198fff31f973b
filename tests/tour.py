"""A walk through every screen, dialog and menu, which finds what is untranslated or does not fit.

Each *leg* of the walk yields the name of every stop. It goes by commands and keys, and so in any language.
"""

import importlib
import os
import pkgutil
import re
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame

import game as package
from game.core.position import Tile
from game.core.rules import Level, Rules
from game.core.session import Session
from game.features.course.chapters import ShowPage, chapters
from game.features.course.topics import Topic
from game.features.insights.habits import Habit
from game.features.rush.kinds import PuzzleKind
from game.formats.registry import dump
from game.shell.dialogs.common import ProgressDialog
from game.shell.screen import Screen
from game.storage.database import Database
from game.storage.one_game.games import save_game
from game.storage.settings import save_setting
from game.ui.command import Menu
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.drop_down import DropDown

from .coach import players
from .coach.test_marks import explanations, kinds_of
from .driver import Driver, motion
from .features.course.test_screens import best_move, by_mouse
from .features.importing.archives import archive
from .features.rush.test_screen import answer
from .formats.boards.test_challenge import line_of, won
from .made_up_language import made_up_language
from .proofreader import Proofreader

MADE_UP = "made-up"
DESKTOP = pygame.Rect(0, 0, 1920, 1080)
ONE_TWO_ONE, COIN_TOSS = "*....\n.*.*.\n.....\n..S..", "*.\n..\nS."
RIVAL = "Ann"
# What is the same in any language: the names of players, files and languages, some keys, and players' signs.
NAMES = RIVAL, package.VERSION, "English", "Deutsch", "replays", "data"
SIGNS = "+Tab", "P, Pause", "3BV", "ZiNi", "ThrP", "Corr"
EXTENSIONS = ".txt", ".mbf", ".avf", ".evf", ".rmv", ".mvf", ".rawvf", ".challenge", ".png", ".db", ".mine"
FILE_NAMES = "minesweeper.db", "board-", "beginner-1.706s-3bv2"


class Tourist(Driver):
    def run(self, command_id):
        self.app._attempt(lambda: self.shell.request(command_id))
        return self.send().think()

    def push(self, button):
        """A dialog's button, by its place in the row."""
        self.dialog.form.focus = self.dialog._buttons[button]
        return self.keys("Enter")

    def open_file(self, name, data):
        (path := Path.home() / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return self.drop(path).think()

    def paste(self, text):
        pygame.scrap.put_text(text)
        return self.run("paste")

    def covered(self, mines=False):
        layout, tiles = self.play.session.record.layout, self.play.board.tiles
        return np.argwhere((layout == mines) & (tiles == Tile.COVERED)).tolist()

    def clear(self, pace_ms=0):
        for square in self.covered():
            if square in self.covered():
                self.send(after=pace_ms).click(*square)
        assert self.play.board.over
        return self.settle()

    def solve_exercise(self):
        for _ in range(self.screen.board.tiles.size):
            if not self.think().screen.exercise.finished:
                by_mouse(self, *best_move(self))
        return self

    def lose(self):
        return self.click(*self.covered(mines=True)[0]).settle()

    def settle(self):
        """Wait for the worker, the pool and the writer."""
        deadline = time.monotonic() + 120
        while self.think().services.jobs.pool_is_busy:
            assert time.monotonic() < deadline, "the pool never finished"
            time.sleep(0.01)
            self.send(after=0)
        self.stored()
        return self.send().think()


def menus(game, name):
    """Those that are not the same on every screen."""
    bar = game.app.menu_bar
    for place in range(len(bar.titles)) if game.screen is game.play else [1]:
        bar._open(bar.titles[place], by_key=True)
        yield f"{name} menu {place + 1}", game.keys("Home")
        for number, item in enumerate(bar.popup.children, 1):
            if isinstance(item.entry, Menu):
                bar.popup.select(item)
                yield f"{name} menu {place + 1}.{number}", game.keys("Right")
                game.keys("Left")
        game.keys("Escape")


def dialogs(game, *command_ids):
    for command_id in command_ids:
        assert game.run(command_id).dialog, command_id
        yield command_id, game
        game.keys("Escape")


def slides(game, name, key, count):
    for number in range(1, count + 1):
        yield f"{name} {number}", game.keys(key).think()


def first_start(game):
    yield "fresh board", game.settle()
    yield from menus(game, "game")
    yield "levels", game.run("levels")
    game.keys("Escape")
    yield from dialogs(game, "about", "best_times", "open", "save", "copy", "import", "race", "calendar")
    yield "custom refused", game.run("custom").type("1").keys("Enter")
    yield "reset times", game.keys("Escape").run("best_times").push(2)
    yield "settings", game.keys("Escape", "Escape").run("settings")
    game.dialog.form.focus = game.dialog.language
    yield "languages", game.keys("Space")
    game.keys("Escape", "Escape")
    for grade in "gentle", "standard", "hard", "off":
        yield f"no guessing {grade}", game.run(f"no_guess_{grade}")
    game.run("my_games")
    for tab in game.screen.tabs:
        yield f"empty {tab}", game.run(f"my_games.{tab}")
    game.run("close")


def help_pages(game):
    yield "help topics", game.run("help")
    for number in range(len(game.dialog.titles)):
        yield f"help page {number + 1}", game.keys("Enter")
        game.keys("Left", "Down")
    yield "help finds nothing", game.type("0000")
    game.keys("Escape")


def playing(game):
    yield "under way", game.deal().click(0, 8).flag(0, 0).run("figures")
    yield "paused", game.run("pause")
    yield "best time", game.run("pause").clear(700)
    yield "won", game.run("figures")
    yield "name", game.run("name")
    yield "best times", game.type(RIVAL).keys("Enter").settle().run("best_times")
    game.keys("Escape")
    yield from dialogs(game, "save_board", "save_replay", "race")
    yield "retried", game.run("retry")
    yield "slower retry", game.click(0, 8).clear(900)
    yield "slower win", game.run("new").deal().click(0, 8).click(0, 8).flag(0, 0).clear(1500)
    yield "odds", game.run("new").deal().click(0, 8).run("odds")
    yield "lost", game.run("odds").lose()
    yield "taken back", game.run("try_again")
    yield "tiles", game.run("new").settle()
    yield "only the game", game.run("just_xp").deal().click(0, 8).lose()
    game.run("just_xp")


def coaching(game):
    game.open_file("1.txt", ONE_TWO_ONE)
    yield from slides(game, "hint", "H", 4)
    yield "avoidable loss", game.click(1, 1).settle()
    yield from slides(game, "why", "W", 2)
    game.open_file("2.txt", COIN_TOSS)
    yield from slides(game, "guess", "H", 2)
    yield "bad luck", game.lose()
    game.run("beginner").deal().click(0, 8)
    yield from slides(game, "lettered hint", "H", 3)
    seen = set()
    for shown in explanations((9, 9, 18), 2):
        for number, slide in enumerate(shown):
            if kinds := kinds_of(slide.highlights) - seen:
                seen |= kinds
                game.play.aids._hints.show(shown[number:])
                yield f"slide {min(kinds)}", game.keys("Shift+F12")


def errors(game):
    yield "bad board", game.run("new").open_file("3.txt", "*..\n.")
    yield "bad replay", game.open_file("4.avf", b"\0\1\2")
    yield "bad paste", game.paste("*..\n.").settle()
    yield "no such file", game.run("open").type("5.txt").keys("Enter")
    (Path.home() / "3.mine").touch()
    yield "replace", game.keys("Escape").run("save_position").keys("Ctrl+A").type("3.mine").keys("Enter")
    assert len(game.shell.dialogs) == 2
    game.keys("Escape", "Escape").settle()
    with closing(sqlite3.connect(game.services.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield "cannot save", game.deal().click(0, 8).lose()
        yield "unsaved games", game.run("exit")
        game.keys("Escape")
    while not game.services.database.writer.idle:
        time.sleep(0.01)


def reviewing(game):
    game.run("new").deal().click(0, 8).click(0, 8).flag(0, 0).clear(1200)
    yield "replay", game.run("watch_last").run("replay.end")
    yield from menus(game, "replay")
    yield "replay figures", game.run("replay.figures")
    yield "review", game.run("replay.figures").run("replay.review").settle()
    yield "review time", game.run("replay.time_split")
    yield "review why", game.run("replay.step_back").run("replay.why")
    yield "review clicks", game.click_at(game.screen.review_panel.tabs.options[1].rect.center).settle()
    yield "par", game.run("watch_par").settle()
    yield "review of a loss", game.run("beginner").deal().click(0, 8).lose().run("review").settle()
    game.run("close")


def studying(game):
    yield "study unranks", game.run("new").deal().click(0, 8).run("study")
    yield "study", game.push(0).think()
    yield from menus(game, "study")
    yield from dialogs(game, "study.size")
    yield from slides(game, "study hint", "H", 2)
    yield "what if", game.keys("Ctrl+Home").run("study.what_if")
    yield "impossible", game.keys("8").think()
    yield "blank study", game.run("study_blank")
    game.run("close").send(motion((0, 0)))
    shot = game.surface.subsurface(game.screen.area.rect)
    picture = pygame.Surface((2 * shot.width + 40, shot.height))
    picture.fblits([(shot, (0, 0)), (shot, (shot.width + 40, 0))])
    blank, covered = map(game.screen.camera.rect_of, ((4, 4), (5, 8)))
    picture.blit(game.surface, covered.move(-pygame.Vector2(shot.get_offset())), blank)  # to be doubted
    pygame.image.save(picture, Path.home() / "6.png")
    yield "which board", game.run("new").drop(Path.home() / "6.png").settle()
    yield "what is this", game.keys("Space").think()
    yield "screenshot", game.keys("Escape").think()
    game.shell.close_dialogs()
    game.run("new")


def learning(game):
    yield "course", game.run("learn")
    yield from menus(game, "course")
    yield "course wrong square", game.click(0, 0).think()
    for topic in Topic:
        for number, page in enumerate(chapters()[topic]):
            game.screen.turn_to(topic, number)
            yield f"course {topic.number}.{number + 1}", game.keys("Shift+F12")
            if topic is Topic.NUMBERS and not isinstance(page, ShowPage):
                yield f"course {topic.number}.{number + 1} done", game.solve_exercise()
    yield from dialogs(game, "chapters")
    game.run("close")


def daily(game):
    yield "daily", game.run("daily")
    yield "daily aid", game.click(4, 4).think().run("hint")
    yield "daily give up", game.keys("Escape").run("new")
    yield "daily won", game.keys("Escape").clear()
    yield "daily copied", game.run("copy_result")
    yield "calendar with a win", game.run("calendar")
    yield "daily lost", game.keys("Left", "Enter").think().click(4, 4).think().lose()
    yield "tiles after daily", game.run("new").settle()


def rush(game):
    yield "rush", game.run("rush").send().think()
    yield from menus(game, "rush")
    yield "rush paused", answer(game).run("rush.pause")
    yield "rush miss", answer(game.run("rush.pause"), right=False)
    for _ in range(3):
        game.send(after=1000).think()
        if not game.screen.ended:
            answer(game, right=False)
    yield "rush results", game.send(after=1000)
    yield "rush miss explained", game.keys("M").think()
    yield from dialogs(game, "rush.progress")
    yield "rush calm", game.run("rush.calm").send().think()
    yield "drill", game.run("rush.calm").run(f"rush.kind.{next(iter(PuzzleKind)).value}").send().think()
    yield "drill results", answer(answer(game)).keys("Escape", "Escape").send()
    game.keys("Escape", "Escape")


def racing(game):
    rival = won(RIVAL, Level.BEGINNER.value)
    yield "race countdown", game.paste(line_of(rival))
    yield "race", game.send(after=3000).send(after=1500)
    yield "race lost", game.lose()
    yield "replay of a file", game.open_file("7.evf", dump("7.evf", rival))
    game.run("race_watched").keys("Enter").send(after=3000)
    yield "race won", game.clear(300)
    yield "comparison", game.run("compare")
    yield from menus(game, "comparison")
    yield "comparison place", game.keys("1")
    game.run("beginner")


def importing(game):
    (archive(Path.home() / "replays", 3) / "8.avf").touch()
    game.drop(Path.home() / "replays")
    assert isinstance(game.dialog, ProgressDialog)
    yield "importing", game
    yield "imported", game.settle()
    game.shell.close_dialogs()
    yield "past imports", game.run("past_imports")
    yield "undo import", game.push(0)
    game.keys("Escape", "Escape")
    yield (
        "merge",
        game.open_file("9.db", (Path(__file__).parent / "storage/fixtures/version-3.db").read_bytes()),
    )
    game.keys("Escape")


def my_games(game):
    for number, record in enumerate(players.games(Habit.PAUSES, 16, rules=Rules(*Level.BEGINNER.value)), 1):
        save_game(game.services.database, number, Session(record))
    game.settle().run("my_games").settle().shell.close_dialogs()
    yield from menus(game.send(), "my games")
    yield from dialogs(game, "my_games.names")
    for detail in "plain", "detailed":
        for tab in game.screen.tabs:
            yield f"{detail} {tab}", game.run(f"my_games.{tab}").settle()
            for number, term in enumerate(game.screen.tab.meanings if detail == "detailed" else ()):
                if game.send(motion(term.rect.center)).screen.tip.name:
                    yield f"{tab} term {number + 1}", game
            if game.screen.scroller.scrolls:
                game.screen.scroller.scroll(0, DESKTOP.height)
                yield f"{detail} {tab} end", game.keys("Shift+F12")
        if detail == "plain":
            game.run("my_games.details")
    game.run("my_games.history")
    for number, box in enumerate(each for each in game.screen.filters.children if isinstance(each, DropDown)):
        yield f"filter {number + 1}", game.click_at(box.rect.center)
        game.keys("Escape")
    game.click_at(game.screen.filters.dates.rect.center).keys("End", "Enter")
    yield "dates refused", game.type("1").keys("Enter")
    game.keys("Escape")
    yield from dialogs(game, "my_games.delete")
    game.run("close")


LEGS = (
    first_start, help_pages, playing, coaching, errors, reviewing, studying, learning, daily, rush, racing,
    importing, my_games,
)  # fmt: skip


def walk(code, home, text_size=100, modern=False, at_stop=lambda name, game: None):
    """Return the faults. The game's data is left in `home / "data"`."""
    with closing(Database(home / "data")) as database:
        for name, value in ("text_size", text_size), ("modern", modern):
            save_setting(database, name, value)
    with ExitStack() as stack:
        for each in _surroundings(code, home):
            stack.enter_context(each)
        stack.callback((game := Tourist("--level", "beginner", "--data-dir", home / "data")).exit)
        names = *NAMES, *SIGNS, *FILE_NAMES, *EXTENSIONS, *re.findall("[A-Za-z]{2,}", str(home))
        reader, met = stack.enter_context(Proofreader(game, names, made_up=code == MADE_UP)), set()
        for leg in LEGS:
            for name, _ in leg(game):
                reader.read(name)
                met |= {kind for each in game.app.widgets for kind in type(each).__mro__}
                at_stop(name, game)
    return reader.report() + [f"never met: {kind.__qualname__}" for kind in screens_and_dialogs() - met]


def _surroundings(code, home):
    drivers = dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy")
    yield patch.dict(os.environ, drivers, LANGUAGE=code, HOME=str(home), USERPROFILE=str(home))
    yield patch("game.ui.system.monitors.display_bounds", lambda: [(DESKTOP, DESKTOP)])
    yield patch.multiple("game.storage.file.writer", LOCK_PATIENCE_S=0.01, RETRY_S=0.01)
    if code == MADE_UP:
        yield patch("game.ui.languages._wanted_language", lambda chosen: made_up_language())


def screens_and_dialogs():
    for module in pkgutil.walk_packages(package.__path__, "game."):
        if re.search(r"^class .*(Dialog|Screen)\b", _source_of(module.name), re.MULTILINE):
            importlib.import_module(module.name)
    kinds = [Screen, Dialog]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if kind.__module__.startswith("game.")}


def _source_of(module):
    return Path(importlib.util.find_spec(module).origin).read_text(encoding="utf-8")
