"""Reads all that the window draws and says, and notes what is untranslated or does not fit."""

import inspect
import re
from contextlib import ExitStack
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

import pygame

from game.core.text import Text, translated
from game.features.my_games.tip import Tip
from game.ui import fonts
from game.ui.command import letter
from game.ui.fonts import Font
from game.ui.widgets.controls import Label
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.drop_down import OptionList
from game.ui.widgets.menus import MenuBar
from game.ui.widgets.popup import Popup
from game.ui.widgets.table import Headings, Table
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Widget

from .listener import Listener

ENGLISH = re.compile(r"[A-Za-z]{2,}|\d[.,]\d|\d\s[shd]\b")
CUT_PATH = re.compile(r"…\S+")  # which may begin inside a name
FLOATING = Dialog, Popup, OptionList, Tip  # each may cover what is behind it
# They reserve room, thin out a scale, or let a symbol stand for words that are shown elsewhere.
MEASURE_ONLY = "RaceBar.draw", "Chart._draw_scales", "Chart.area", "Alert.draw"


class Drawn(NamedTuple):
    text: str
    rect: pygame.Rect
    clip: pygame.Rect
    owner: Widget | None
    layer: object


class Proofreader(ExitStack):
    """It watches every `Font` while it is entered. `names` are the player's own, and may be cut short."""

    def __init__(self, game, names=(), *, made_up):
        super().__init__()
        self.faults = {}  # each with the first stop at which it was seen
        self._app, self._window, self._made_up = game.app, game.shell.window, made_up
        self._listener = Listener(game)
        self._names = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "$^")
        self._drawn, self._measured, self._found = [], None, []
        self._wholes, self._spoiled = {}, {}  # by a line: the text that it is part of, and what befell it

    def __enter__(self):
        for name in "draw", "width", "wrap", "shortened":
            self.enter_context(patch.object(Font, name, self._watching(name)))
        return self

    def read(self, stop):
        app, listener, self._measured = self._app, self._listener, {}
        app._on_surface = None  # so that the frame is drawn whole
        app.draw()
        measured, self._measured = self._measured, None
        drawn, self._drawn = self._drawn, []
        self._check_places(drawn)
        self._check_left_out(app, measured, drawn)
        self._check_letters(app.menu_bar)
        self._check_words("drawn", [self._wholes.get(each.text, each.text) for each in drawn])
        self._check_words("in the title", [self._window.native.title])
        self._check_words("spoken", listener.heard)
        for node in listener.root.walk():
            self._check_words("spoken", [node.name, *node.properties.values()])
        for fault in self._found:
            self.faults.setdefault(fault, stop)
        self._found, listener.heard = [], []

    def report(self):
        return [f"{stop}: {fault}" for fault, stop in self.faults.items()]

    # Watching.

    def _watching(self, name):
        original, note = getattr(Font, name), getattr(self, f"_note_{name}")

        def watched(font, *arguments, **anchor):
            note(result := original(font, *arguments, **anchor), *arguments)
            return result

        return watched

    def _note_draw(self, rect, surface, text, color):
        """A page or a chart is drawn once, on a picture of its own, and perhaps before the stop."""
        on_window = surface is self._window.surface
        if text and (self._measured is not None or not on_window):
            widgets = [each for frame in _callers() if isinstance(each := _widget_of(frame), Widget)]
            layer = next((each for each in widgets if isinstance(each, FLOATING)), None)
            owner, layer = (widgets[0], layer) if on_window else (None, surface)
            self._drawn.append(Drawn(translated(text), rect, surface.get_clip(), owner, layer))

    def _note_width(self, width, text):
        if self._measured is not None and isinstance(text, Text) and text:
            caller = next(_callers()).f_code
            if "draw" in caller.co_name or "picture" in caller.co_name:
                self._measured[translated(text)] = caller.co_qualname

    def _note_wrap(self, lines, text, width):
        whole, end = translated(text), 0
        for line in lines:
            self._spoiled.pop(line, None)
            self._wholes[line] = whole
            end = whole.index(line, end) + len(line)
            after = whole[end : end + 1]
            if line and after.strip() and not fonts._may_break(line[-1], after):
                word = line.split(" ")[-1] + whole[end:].split(" ")[0]
                self._spoiled[line] = "broken inside a word", word

    def _note_shortened(self, short, text, width):
        if short != translated(text):
            self._wholes[short] = translated(text)
            self._spoiled[short] = "cut short", translated(text)

    # Judging.

    def _check_words(self, how, texts):
        for text in texts if self._made_up else ():
            if isinstance(text, str) and (
                word := ENGLISH.search(self._names.sub("", CUT_PATH.sub("", text)))
            ):
                self._found.append(f"untranslated, {how}: {word[0]!r} in {text[:80]!r}")

    def _check_places(self, drawn):
        for text, rect, clip, owner, _ in drawn:
            where = f"in {type(owner).__name__}" if owner else "on a picture"
            how, whole = self._spoiled.get(text, ("", ""))
            if how and not self._names.search(whole):
                self._found.append(f"{how} {where}: {whole!r}")
            elif _scrolls_across(owner):
                continue
            elif rect.left < clip.left or rect.right > clip.right:
                self._found.append(f"clipped {where}: {text!r}")
            elif owner and rect.colliderect(clip) and not _holds(owner, rect):
                self._found.append(f"outside its {type(owner).__name__}: {text!r}")
        for one, other in combinations(drawn, 2):
            if one.layer is other.layer and one[:2] != other[:2] and _ink(one).colliderect(_ink(other)):
                self._found.append(f"overlapping: {one.text!r} and {other.text!r}")

    def _check_left_out(self, app, measured, drawn):
        wanted = {text for text, caller in measured.items() if not caller.startswith(MEASURE_ONLY)}
        for group in (each for top in app.widgets for each in top.walk()):
            if any(child.visible for child in group.children if not child.children):  # or all is switched off
                hidden = (each for each in group.children if isinstance(each, Label) and not each.visible)
                wanted |= {translated(label.name) for label in hidden if label.name}
        for text in sorted(wanted - {each.text for each in drawn}):
            self._found.append(f"left out for lack of room: {text!r}")

    def _check_letters(self, bar):
        for menu in (each for each in bar.walk() if isinstance(each, MenuBar | Popup)):
            entries = (
                [title.menu for title in bar.titles] if menu is bar else [i.entry for i in menu.children]
            )
            self._found += letter_faults([entry.label for entry in entries])


def letter_faults(labels):
    taken, faults = {}, []
    for label in labels:
        if not re.fullmatch("[A-Z0-9]", key := letter(label)):
            faults.append(f"no menu letter: {translated(label)!r}")
        elif taken.setdefault(key, label) is not label:
            faults.append(f"one menu letter for two: {translated(taken[key])!r} and {translated(label)!r}")
    return faults


def _callers():
    frame = inspect.currentframe()
    while frame := frame.f_back:
        if frame.f_code.co_filename not in (__file__, fonts.__file__):
            yield frame


def _widget_of(frame):
    """That which a function draws, if it is one that draws."""
    drawing = "draw" in frame.f_code.co_name
    return frame.f_locals.get("self", frame.f_locals.get("widget")) if drawing else None


def _scrolls_across(owner):
    if isinstance(owner, Table | Headings):
        scroller = owner.scroller or owner._table_scroller
        return 0 in scroller._bars
    return isinstance(owner, TextField)


def _holds(owner, rect):
    """Up and down, a line's empty margin may stand out, and what scrolls may be half in view."""
    box = owner.rect
    level = box.top <= rect.centery <= box.bottom or owner.scroller or isinstance(owner, OptionList)
    return level and box.left <= rect.left and rect.right <= box.right


def _ink(drawn):
    return drawn.rect.inflate(0, -drawn.rect.height // 3).clip(drawn.clip)
