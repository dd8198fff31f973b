"""The name that a key has in shortcuts, whatever the keyboard's layout.

A key's *code* is what the layout types with it, and its *place* is where it lies, named as on a US keyboard.
A shortcut goes by the code. If the layout has no key with that code, it goes by the place.
"""

import sys

import pygame

MAC = sys.platform == "darwin"
CTRL = pygame.KMOD_CTRL | (pygame.KMOD_GUI if MAC else 0)

_NAMES = {"return": "Enter", "=": "+", "page up": "PageUp", "page down": "PageDown", "break": "Pause"}
_KEYPAD_WITHOUT_NUM_LOCK = {
    pygame.K_KP1: "End",
    pygame.K_KP2: "Down",
    pygame.K_KP3: "PageDown",
    pygame.K_KP4: "Left",
    pygame.K_KP6: "Right",
    pygame.K_KP7: "Home",
    pygame.K_KP8: "Up",
    pygame.K_KP9: "PageUp",
    pygame.K_KP_PERIOD: "Delete",
}
# pygame looks a code up in this by its place in the current layout, so what comes out is that place, or 0.
_PLACE_OF = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def key_name(code: int, place: int, modifiers: int) -> str:
    if is_keypad_cursor_key(code, modifiers):
        return _KEYPAD_WITHOUT_NUM_LOCK[code]
    name = pygame.key.name(code)
    if len(name) == 3:
        name = name.removeprefix("[").removesuffix("]")  # the keypad's keys are named in brackets
    name = _NAMES.get(name, name.title())
    if pygame.KSCAN_A <= place <= pygame.KSCAN_Z and not pygame.K_a <= code <= pygame.K_z:
        letter = chr(ord("a") + place - pygame.KSCAN_A)
        # In the place of W, Hebrew has an apostrophe and Dvorak a comma. Only Dvorak has a W elsewhere.
        if code > 127 or not _layout_has(letter):
            return letter.upper()
    if modifiers & CTRL and name not in ("+", "-"):
        return _sign(place, bool(modifiers & pygame.KMOD_SHIFT)) or name
    return name


def is_keypad_cursor_key(code: int, modifiers: int) -> bool:
    """A Mac has no Num Lock, and its keypad always types."""
    return code in _KEYPAD_WITHOUT_NUM_LOCK and not modifiers & pygame.KMOD_NUM and not MAC


def _sign(place: int, shift: bool) -> str:
    """The plus or minus that a key stands for, though its code does not say so.

    SDL reports the top row as digits whatever it types, so such a layout is known by a letter of its own.
    """
    match place:
        case pygame.KSCAN_1 if _layout_has("ůô"):  # Czech and Slovak type the digit with Shift
            return "" if shift else "+"
        case pygame.KSCAN_1 if shift and not _layout_has("+="):  # Swiss and Thai
            return "+"
        case pygame.KSCAN_6 if not shift and _layout_has("ù") and not _layout_has("-"):  # French
            return "-"
        case pygame.KSCAN_EQUALS if not _layout_has("+="):
            return "+"
        case pygame.KSCAN_MINUS if not _layout_has("-"):
            return "-"
    return ""


def _layout_has(characters: str) -> bool:
    """Whether any of them has a key, without Shift."""
    return any(_PLACE_OF[ord(character)] for character in characters)
