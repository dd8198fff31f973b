"""The player's input, cleaned of what differs between systems and of what pygame leaves out."""

import re
from enum import Enum, auto
from typing import NamedTuple

import pygame

from ...core.text import joined, tr_in
from ..geometry import Point
from .key_names import CTRL, MAC, is_keypad_cursor_key, key_name
from .text_input import TextInput

LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT
DOUBLE_CLICK_MS, DOUBLE_CLICK_REACH = 450, 32
ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}  # as rows and columns

_REPEATING = {*ARROWS, "PageUp", "PageDown", "Backspace", "Delete", "Tab", "Ctrl+Z", "Ctrl+Y"}
CTRL_NAME = tr_in("key", "Ctrl")
_SHOWN_NAMES = {
    "Ctrl": "Cmd" if MAC else CTRL_NAME,
    "Shift": tr_in("key", "Shift"),
    "Enter": tr_in("key", "Enter"),
    "Space": tr_in("key", "Space"),
    "Escape": tr_in("key", "Escape"),
    "Delete": tr_in("key", "Delete"),
    "Backspace": tr_in("key", "Backspace"),
    "Home": tr_in("key", "Home"),
    "End": tr_in("key", "End"),
    "PageUp": tr_in("key", "PageUp"),
    "PageDown": tr_in("key", "PageDown"),
    "Left": tr_in("key", "Left"),
    "Right": tr_in("key", "Right"),
    "Up": tr_in("key", "Up"),
    "Down": tr_in("key", "Down"),
}


class InputKind(Enum):
    PRESS = auto()
    RELEASE = auto()
    MOTION = auto()
    WHEEL = auto()
    KEY = auto()
    TEXT = auto()
    COMPOSITION = auto()  # all that an input method has put together so far
    CANCEL = auto()  # whatever is held counts as let go, to no effect


class Input(NamedTuple):
    kind: InputKind
    pos: Point = (-1, -1)
    button: int = 0
    delta: Point = (0, 0)  # how far the pointer moved, or the wheel's notches rightward and downward
    key: str = ""  # with its modifiers, as a menu shows it: "F2", "Ctrl+Z"
    text: str = ""
    shift: bool = False
    ctrl: bool = False
    touch: bool = False
    double: bool = False  # the second press of a double-click

    def presses(self, button: int) -> bool:
        return self.kind is InputKind.PRESS and self.button == button

    def releases(self, button: int) -> bool:
        return self.kind is InputKind.RELEASE and self.button == button


CANCEL = Input(InputKind.CANCEL)


class Translator:
    """Mouse events carry no modifiers and wheel events no position, so it remembers both, in event order."""

    def __init__(self) -> None:
        self.text_input = TextInput()
        self._modifiers = 0
        self._pos = (0, 0)
        self._drop_text = False
        self._keys_down: set[int] = set()
        self._last_press: tuple[int, Point, int] | None = None

    def translate(self, event: pygame.Event, now: int, density: float) -> Input | None:
        shift, ctrl = bool(self._modifiers & pygame.KMOD_SHIFT), bool(self._modifiers & CTRL)
        touch = getattr(event, "touch", False)
        match event.type:
            case pygame.MOUSEMOTION:
                x, y = self._pos
                self._move_to(event.pos, density)
                return Input(
                    InputKind.MOTION, self._pos, delta=(self._pos[0] - x, self._pos[1] - y), touch=touch
                )
            case pygame.MOUSEBUTTONDOWN if event.button in (LEFT, MIDDLE, RIGHT):
                self._move_to(event.pos, density)
                self.text_input.interrupt()
                double = self._is_double(event.button, now)
                return Input(
                    InputKind.PRESS,
                    self._pos,
                    event.button,
                    shift=shift,
                    ctrl=ctrl,
                    touch=touch,
                    double=double,
                )
            case pygame.MOUSEBUTTONUP if event.button in (LEFT, MIDDLE, RIGHT):
                self._move_to(event.pos, density)
                return Input(InputKind.RELEASE, self._pos, event.button, touch=touch)
            case pygame.MOUSEWHEEL:
                notches = (event.x - event.y, 0) if shift and not ctrl else (event.x, -event.y)
                return Input(InputKind.WHEEL, self._pos, delta=notches, ctrl=ctrl)
            case pygame.KEYDOWN:
                return self._key_down(event)
            case pygame.KEYUP:
                self._modifiers, self._drop_text = event.mod, False
                self._keys_down.discard(event.key)
            case pygame.TEXTEDITING:
                self.text_input.compose(event.text, event.start, event.length)
                return Input(InputKind.COMPOSITION, text=self.text_input.composition)
            case pygame.TEXTINPUT:
                if not (text := self.text_input.commit(event.text)):
                    return None
                # Alt+G also sends "g". But AltGr (Ctrl+Alt on Windows) and a Mac's Option key do type.
                if (MAC or ctrl or not self._modifiers & pygame.KMOD_LALT) and not self._drop_text:
                    return Input(InputKind.TEXT, text=text)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._modifiers = 0
                self._keys_down.clear()
                return CANCEL
        return None

    def drop_text_of(self, event: Input) -> None:
        """The letter that opened a dialog must not also be typed into it."""
        self._drop_text = event.kind is InputKind.KEY

    def _move_to(self, pos: Point, density: float) -> None:
        self._pos = round(pos[0] * density), round(pos[1] * density)

    def _is_double(self, button: int, now: int) -> bool:
        last, self._last_press = self._last_press, (button, self._pos, now)
        if last is None or last[0] != button or now - last[2] > DOUBLE_CLICK_MS:
            return False
        return max(abs(self._pos[0] - last[1][0]), abs(self._pos[1] - last[1][1])) <= DOUBLE_CLICK_REACH

    def _key_down(self, event: pygame.Event) -> Input | None:
        self._modifiers = event.mod
        name = key_name(event.key, getattr(event, "scancode", 0), event.mod)
        if name.startswith(("Left ", "Right ")):  # a modifier by itself
            return None
        if event.mod & pygame.KMOD_GUI and not MAC:  # the desktop's own shortcuts
            return None
        # Many keyboards need Shift to type a plus sign or a digit.
        shift = event.mod & pygame.KMOD_SHIFT and (name.isalpha() or len(name) > 1)
        held = (("Ctrl+", event.mod & CTRL), ("Alt+", event.mod & pygame.KMOD_ALT), ("Shift+", shift))
        key = "".join(prefix for prefix, down in held if down) + name
        repeated = event.key in self._keys_down
        self._keys_down.add(event.key)
        self._drop_text &= repeated
        if self.text_input.takes_key(event.key):
            return None
        if is_keypad_cursor_key(event.key, event.mod):
            self._drop_text = True  # with Shift, some systems type its digit too
        elif self.text_input.starting and not repeated and (typed := _typed_by(event, name)):
            return Input(InputKind.TEXT, text=typed)  # typed ahead of the field, so no text event will follow
        if repeated and name not in _REPEATING and key not in _REPEATING:
            return None
        return Input(InputKind.KEY, key=key)


def _typed_by(key_down: pygame.Event, name: str) -> str:
    typed = getattr(key_down, "unicode", "") or (name if name.isdigit() else "")  # the keypad has none
    return typed if typed.isprintable() and not key_down.mod & (CTRL | pygame.KMOD_ALT) else ""


def shown_key(key: str) -> str:
    """A shortcut as this system's menus write it."""
    return joined("+", (_SHOWN_NAMES.get(name, name) for name in re.split(r"(?<=\w)\+", key)))
