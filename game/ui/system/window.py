"""The desktop window: opening it, fitting it to a board, and growing it for a menu or a dialog.

Its *usual* rectangle is the one that it has when it is not grown, maximized or full screen. That is kept up
to date in every state, and the window goes back to it when it can. It is *filling* while it is maximized or
full screen, and *tiled* while the window manager gives it a size of its own choosing. While it
is *borrowed* it has another usual rectangle, and the one from before waits to be given back.

Sizes that come in and go out are in the surface's pixels. Rectangles on the desktop are in the system's
units, which are larger on a high-density screen; `density` converts.
"""

import math
from collections import deque
from typing import NamedTuple

import pygame

from ..geometry import Point, Size
from .display import make_window
from .monitors import monitor_at


class Placement(NamedTuple):
    """How a window is opened again as it was."""

    x: int
    y: int
    width: int  # 0 unless the player chose the size
    height: int
    maximized: bool
    full_screen: bool


class Loan(NamedTuple):
    """How a window was before it was borrowed, and the rectangle that it then got."""

    usual: pygame.Rect
    resized_by_player: bool
    given: pygame.Rect


class Window:
    def __init__(self) -> None:
        """Connect to the display. The window itself opens at the first `fit`, when its size is known."""
        self.native = make_window()
        self.monitor = monitor_at(None, self.native.desktop_scale)
        self.maximized = self.full_screen = self.resized_by_player = False
        self._opened = self._filling = self._tiled = self._just_resized = False
        self._remembered: Placement | None = None
        self._usual = pygame.Rect(0, 0, 0, 0)
        self._grown = pygame.Rect(0, 0, 0, 0)  # the usual rectangle with its growth, as last asked for
        self._needed: Size = (0, 0)
        self._below, self._centered = 0, True
        self._seen: Size = (0, 0)
        self._asked: deque[Size] = deque(maxlen=3)  # the window manager may answer late
        self._opening_offset: Point = (0, 0)
        self._pushed: tuple[Point, Point] | None = None  # from and to, when it last met the monitor's edge
        self._loan: Loan | None = None
        self._borrowed_size: Size | None = None  # as the player last resized it while it was borrowed

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        return self.native.density

    @property
    def scale(self) -> float:
        """How much larger than on a 1080-line screen text must be drawn, in quarters."""
        return self.density * self.monitor.scale

    @property
    def limit(self) -> Size:
        """The largest window that its monitor can show."""
        return self._in_pixels(self.monitor.free.size)

    @property
    def sized_by_desktop(self) -> bool:
        return self._filling or self._tiled

    @property
    def system_handle(self) -> int | None:
        """The number by which Windows or macOS knows the window."""
        return self.native.handles[0] if self.native.handles else None

    @property
    def desktop_rect(self) -> pygame.Rect:
        return pygame.Rect(self.native.position, self.native.size)

    @property
    def content_rect(self) -> pygame.Rect:
        """Where the screen goes. Growing for a dialog leaves its size alone, and so its scroll position."""
        whole = self.surface.get_rect()
        if self.sized_by_desktop or self._grown.size == self._usual.size:
            return whole
        content = pygame.Rect((0, 0), self._in_pixels(self._usual.size)).clip(whole)
        return content.move_to(centerx=whole.centerx) if self._centered else content

    @property
    def widest_in_place(self) -> int:
        """How wide it can become by growing to the right."""
        if self.sized_by_desktop:
            return self.surface.width
        left = self._usual.left if self.native.has_position else self.monitor.free.left
        return min(self._in_pixels((self.monitor.free.right - left, 0))[0], self.limit[0])

    @property
    def placement(self) -> Placement:
        usual, resized = self._loan[:2] if self._loan else (self._usual, self.resized_by_player)
        x, y = usual.x - self._opening_offset[0], usual.y - self._opening_offset[1]
        width, height = usual.size if resized else (0, 0)
        return Placement(x, y, width, height, self.maximized, self.full_screen)

    def return_to(self, placement: Placement) -> None:
        """Before the first `fit`, whose size depends on the monitor."""
        self._remembered = placement
        middle = pygame.Rect(placement[:2], (placement.width or 200, placement.height or 200)).center
        self.native.position = pygame.Rect(middle, (1, 1)).clamp(monitor_at(middle, 1).usable).topleft
        self.monitor = monitor_at(middle, self.native.desktop_scale)

    def fit(self, wanted: Size, least: Size, keep_remembered_size: bool = False) -> None:
        least, before = self._within_limit(self._in_units(least)), self.native.minimum_size
        size, remembered = self._in_units(wanted), self._remembered
        if keep_remembered_size and remembered:
            size = remembered.width, remembered.height
        self.follow_desktop()
        self._usual.size = self._within_limit((max(size[0], least[0]), max(size[1], least[1])))
        self.resized_by_player, self._just_resized = keep_remembered_size, False
        # A minimum above the present size would be a resize of its own.
        self._set_minimum((min(least[0], before[0]), min(least[1], before[1])))
        if self._opened:
            self._move_back_and_resize()
            self._set_minimum(least)
        else:
            self._open(least)

    def borrow(self, wanted: Size) -> None:
        """Be at least this large until `give_back`, unless the player has chosen a size for such times."""
        if self._loan:
            return
        self.follow_desktop()
        usual, (width, height) = self._usual, self._in_units(wanted)
        size = self._within_limit(self._borrowed_size or (max(width, usual.width), max(height, usual.height)))
        self._usual = usual.move_to(size=size).move_to(midtop=usual.midtop)
        resized, self.resized_by_player, self._just_resized = self.resized_by_player, False, False
        self._resize()
        self._loan = Loan(usual, resized, self._usual.copy())

    def give_back(self) -> None:
        """Be as before it was borrowed, but wherever the player has since moved it."""
        if not (loan := self._loan):
            return
        self.follow_desktop()
        usual, borrowed, self._loan = loan.usual, self._usual, None
        before = usual.copy()
        if self.resized_by_player:
            self._borrowed_size = borrowed.size
        if not self.resized_by_player or not self.monitor.bounds.colliderect(usual):
            usual.move_ip(borrowed.x - loan.given.x, borrowed.y - loan.given.y)
        self._usual, self.resized_by_player, self._just_resized = usual, loan.resized_by_player, False
        self._resize(may_move=usual != before)

    def make_room(self, needed: Size, below: int = 0, *, for_menu: bool = False) -> None:
        """Grow to hold a menu or a dialog, and by `below` under the screen. Shrink back afterward.

        For a menu it grows only to the right, so that no item moves from under the pointer.
        """
        self._centered = self.native.has_position and not for_menu
        need = self._in_units(needed), self._in_units((0, below))[1]
        changed, (self._needed, self._below) = need != (self._needed, self._below), need
        if self._just_resized:  # growing now would work against the player's drag
            self._just_resized = False
            self._usual.height = max(self._grown.height - self._below, self.native.minimum_size[1])
        elif changed and not (self._tiled and self.surface.get_rect().contains((0, 0), needed)):
            self._resize()

    def follow_desktop(self) -> bool:
        """Take in what the player or the window manager did. Return whether the layout is outdated."""
        if not self._opened:
            return False
        native, before = self.native, (self.monitor, self.content_rect)
        rect, was_filling = self.desktop_rect, self._filling
        self.monitor = monitor_at(rect.center, native.desktop_scale)
        self.full_screen = native.is_full_screen
        if not self.full_screen:  # full screen hides whether it will come back maximized
            self.maximized = native.is_maximized
        in_state = self.maximized or self.full_screen
        resized, self._seen = rect.size != self._seen, rect.size
        if resized and not in_state and rect.size in self._asked:
            self._tiled = False
        self._filling = in_state or self.monitor.is_filled_by(rect)
        if was_filling and not self._filling:
            if resized and rect.size == self._grown.size:
                self._note_place(rect)
            self._resize()
        elif not self.sized_by_desktop:
            self._note_place(rect)
            if resized and rect.size not in self._asked:
                self._grown = self._grown.move_to(size=rect.size)
                self._usual = self._grown.copy()
                self.resized_by_player = self._just_resized = True
                self._asked.clear()
        elif in_state and self._grown.size not in self._asked:
            self._asked.append(self._grown.size)  # the size that it will be given back
        return before != (self.monitor, self.content_rect)

    def toggle_full_screen(self) -> None:
        self.native.toggle_full_screen()
        self.follow_desktop()

    def flip(self, parts: list[pygame.Rect] | None = None) -> None:
        self.native.present(parts)

    def close(self) -> None:
        self._opened = False
        self.native.close()

    def _open(self, least: Size) -> None:
        native, remembered = self.native, self._remembered
        if remembered:
            self._usual.topleft = remembered.x, remembered.y
            if not self.monitor.usable.contains(self._usual):
                self._usual.clamp_ip(self.monitor.free)
            self.maximized, self.full_screen = remembered.maximized, remembered.full_screen
        else:
            self._usual.center = self.monitor.usable.center
        self._grown, self._seen = self._usual.copy(), self._usual.size
        self._asked.append(self._seen)
        native.size, native.position = self._usual.size, self._usual.topleft
        self._set_minimum(least)
        native.open(self.maximized, self.full_screen)
        self._opened, self._filling = True, self.maximized or self.full_screen
        pygame.event.pump()  # a change of size by now comes from a tiling manager, not the player
        self._tiled = native.size != self._usual.size and not self._filling
        self.follow_desktop()

    def _note_place(self, rect: pygame.Rect) -> None:
        if not self.native.has_position:
            return
        self._usual.move_ip(rect.x - self._grown.x, rect.y - self._grown.y)
        self._grown.topleft = rect.topleft
        if any(offset := self.native.opening_offset):  # after full screen, the frame's size is reported late
            self._opening_offset = offset

    def _unpushed_place(self) -> Point:
        """Where it stood before a large board pushed it aside, unless the player has moved it since."""
        place = self._usual.topleft
        return self._pushed[0] if self._pushed and self._pushed[1] == place else place

    def _move_back_and_resize(self) -> None:
        place, grown = self._usual.topleft, self._grown
        self._usual.topleft = self._unpushed_place()
        self._resize()
        if self._grown is grown:  # it was not resized, and so not moved
            self._usual.topleft = place

    def _resize(self, may_move: bool = True) -> None:
        """Ask for the usual rectangle, grown so that the screen stays where it is."""
        usual, before, native = self._usual, self._grown, self.native
        width, height = self._within_limit(
            (self._needed[0], max(self._needed[1], usual.height + self._below))
        )
        after = usual.move_to(size=(max(usual.width, width), max(usual.height, height)))
        after.centerx = usual.centerx if self._centered else after.centerx
        if self._filling or after.size == before.size:
            return
        # One that shrank away from its monitor would take the other's scale, and might grow back.
        if may_move and not (before.contains(after) and self.monitor.bounds.collidepoint(after.center)):
            after.clamp_ip(self.monitor.free)
            if after.size == usual.size:
                self._pushed = self._unpushed_place(), after.topleft
                usual.topleft = after.topleft
        self._grown = after
        self._asked.append(after.size)
        if after.topleft != before.topleft and not self._tiled and native.has_position:
            native.position = after.topleft
        native.size = after.size
        self._seen = native.size
        self._tiled = self._seen != after.size

    def _set_minimum(self, size: Size) -> None:
        if size != self.native.minimum_size:
            self.native.minimum_size = size

    def _within_limit(self, size: Size) -> Size:
        return min(size[0], self.monitor.free.width), min(size[1], self.monitor.free.height)

    def _in_units(self, size: Size) -> Size:
        return math.ceil(size[0] / self.density), math.ceil(size[1] / self.density)

    def _in_pixels(self, size: Size) -> Size:
        return round(size[0] * self.density), round(size[1] * self.density)
