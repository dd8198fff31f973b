"""The wiring: which menu, dialog or screen gets each event, and what a frame draws."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

import pygame

from ..core.errors import GameError
from ..core.text import sentences, tr
from ..lazy import at_first_use
from ..storage.crash_log import log_error
from ..ui.command import Menu
from ..ui.shapes import fill_around
from ..ui.system.input import CANCEL, Input, InputKind, Translator
from ..ui.system.window_events import WindowEvents
from ..ui.widgets.dialog import Dialog
from ..ui.widgets.menus import MenuBar
from ..ui.widgets.widget import Widget
from .screen import Screen
from .shell import Shell
from .window_fit import WindowFit

with at_first_use():
    from . import files, menus

LONGEST_SLEEP_MS = 1000  # the writer's thread cannot wake the loop, so its failures are looked for this often
ANSWER_POLL_MS, POOL_POLL_MS = 4, 50
ROUNDS_OF_ANSWERS = 3  # in one frame
NEW_GAME_KEYS = ("F2", "F5", "F6", "F7")


class ScreenReading(Protocol):
    """What the app asks of `screen_reader`, which it must not import."""

    def follow(self, screen: Screen, changed: bool) -> None: ...
    def take_key(self, key: str, screen: Screen, used: bool) -> bool: ...
    def inputs_for(self, event: pygame.Event, screen: Screen) -> Iterator[Input]: ...
    def close(self) -> None: ...


class App:
    def __init__(
        self,
        shell: Shell,
        home: Screen,
        classic_menus: Callable[[], Sequence[Menu]],
        connect_screen_reader: Callable[[Shell, MenuBar], ScreenReading],
    ) -> None:
        self.shell, self.services, self.screens = shell, shell.services, shell.screens
        self.screens.home = self.screens.current = home
        self._classic_menus, self._connect_screen_reader = classic_menus, connect_screen_reader
        self.menu_bar = shell.menu_bar
        # The first frame shows only the titles. The commands, and all that they need, load just after it.
        self.menu_bar.show([Menu(label) for label in (tr("&Game"), tr("&Board"), tr("&Coach"), tr("&Help"))])
        self.needs_drawing = True
        self._translator = Translator()
        self._front: Screen | Dialog = home
        self._menus_are_for: Screen | None = None
        self._on_surface: object = None  # the screen, while nothing else has been drawn over it
        self._window_size = (0, 0)
        self._fit = WindowFit(shell)
        self._window_events = WindowEvents(shell.window)
        self._notice = ""
        self._arranged = self._hidden = self._asked_to_exit = self._started = False
        self._has_changed = False  # for the screen reader, to which an effect is no change
        self._dropped: list[pygame.Event] = []
        self.screen_reader: ScreenReading | None = None
        if sys.platform in ("win32", "darwin"):  # which take no screen reader once the window is shown
            self.screen_reader = connect_screen_reader(shell, self.menu_bar)

    @property
    def screen(self) -> Screen:
        return self.screens.current

    @property
    def widgets(self) -> list[Widget]:
        """The top of the tree, from back to front."""
        return [self.screen, self.menu_bar, *self.shell.dialogs]

    @cached_property
    def menus(self) -> "menus.Menus":
        return menus.Menus(self.shell, self._classic_menus())

    def handle(self, event: pygame.Event) -> None:
        shell = self.shell
        if self._window_events.handle(event, self.services.now):
            self._on_surface = None
            self._changed()
        self._follow_visibility()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._asked_to_exit = True  # closing the window sends both
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self._dropped.append(event)  # one event to a file, or to a line of text
        if translated := self._translator.translate(event, self.services.now, shell.window.density):
            front = self._front
            self._take(translated)
            if self._front is not front:
                self._translator.drop_text_of(translated)
        elif self.screen_reader:
            for asked in self.screen_reader.inputs_for(event, self.screen):
                self._take(asked)
                self._arrange()

    @property
    def moving(self) -> bool:
        """Whether fixed steps are needed."""
        return not self._hidden and (self._front.moving or self.screen.animating)

    def step(self) -> None:
        if self.screen.animating:
            self.screen.step_effects()
            self.needs_drawing = True
        if self._front.moving:
            self._attempt(self._front.step)
            self._changed()

    def update(self) -> None:
        """Take in what no single event tells: drops, an exit, answers, trouble and the passing second."""
        self._window_events.look()
        self._follow_visibility()
        if self._dropped:
            self._attempt(self._take_drop)
        if self._asked_to_exit:
            self._asked_to_exit = False
            self._attempt(partial(self.shell.request, "exit"))
        self._update_screen()
        for dialog in self.shell.dialogs:
            if dialog.refresh():
                self._changed()
        notice = self.shell.notice
        if (news := notice.follow(self.services.database)) and self.shell.dialog:  # which may cover it
            self.shell.dialog.warn(sentences(*reversed(news)))
        if self.menu_bar.show_alert(notice.alert) or news or self._notice != notice.text:
            self._on_surface = None
            self._changed()

    def draw(self) -> None:
        self._arrange()
        self.needs_drawing = False
        window, surface, screen = self.shell.window, self.shell.window.surface, self.screen
        alone = screen if not self.shell.dialogs and not self.menu_bar.popup else None
        parts = screen.draw_changes(surface) if alone and alone is self._on_surface else None
        self._on_surface = None  # until the frame is whole
        if parts is None:
            fill_around(surface, self.shell.theme.colors.chrome, surface.get_rect(), screen.rect)
            for widget in self.widgets:
                if isinstance(widget, Dialog):
                    surface.fill("#B4B4B4", special_flags=pygame.BLEND_RGB_MULT)
                widget.draw(surface, True)
        self._on_surface = alone
        window.flip(parts)

    def after_frame(self) -> None:
        """Work that must not come between a click and its frame."""
        if not self._started:
            self._started = True
            self.services.random.random()  # numpy loads its generators on first use
            self.services.database.window_is_shown()
            self._settle()
            self.screen_reader = self.screen_reader or self._connect_screen_reader(self.shell, self.menu_bar)
        elif self.screen_reader:
            changed, self._has_changed = self._has_changed, False
            self.screen_reader.follow(self.screen, changed)
        self._translator.text_input.apply(self.shell.window.density)
        for screen in self.screens.open:
            screen.after_frame()
        self._fit.store_if_settled(self.services.now)

    def sleep_ms(self) -> int:
        """How long nothing will happen by itself."""
        if self.needs_drawing:
            return 0
        longest = self._window_events.idle_ms(self.services.now, LONGEST_SLEEP_MS)
        if self.services.jobs.busy or self.screen.busy:
            return ANSWER_POLL_MS
        longest = min(longest, POOL_POLL_MS) if self.services.jobs.pool_is_busy else longest
        return min(longest, *(screen.idle_ms(longest) for screen in self.screens.open))

    def wake_from_sleep(self) -> None:
        """The computer has slept since the last frame."""
        self._settle(slept=True)
        self._changed()

    def close(self) -> None:
        try:
            self.shell.close_dialogs()  # one may hold something to store, such as a name
            for screen in self.screens.open:
                screen.discard()
            self._fit.store()
        finally:
            if self.screen_reader:
                self.screen_reader.close()
            self.shell.window.close()
            self.services.close()

    def recover(self, error: Exception) -> None:
        """After a fault of ours: save the game, go back to it, and say where the details are."""
        database = self.services.database
        where = log_error(database.folder, error)
        self.shell.take_requests()
        self.screens.show(self.screens.home)
        self.screen.save()
        self.screen.handle(CANCEL)
        self._settle()
        saved = "" if database.trouble else tr("Your game is saved.")
        self.shell.notice.add(sentences(tr("Something went wrong."), saved, where))

    def _take(self, event: Input) -> None:
        self._arrange()  # two events of one frame must each meet the window as the one before left it
        self._attempt(partial(self._dispatch, event))

    def _dispatch(self, event: Input) -> None:
        dialogs, screen, used = self.shell.dialogs, self.screen, True
        if event.kind is not InputKind.MOTION:
            self._changed()  # first, so that it holds if the action fails
        if event.kind in (InputKind.PRESS, InputKind.KEY):
            self.shell.notice.note_player(self.services.now)
        if event.key == "F11" and (dialogs or self.menu_bar.popup):  # where no other shortcut works
            self.shell.request("full_screen")
        elif dialogs and event.key in NEW_GAME_KEYS and dialogs[-1].yields_to_new_game:
            self.menu_bar.run_shortcut(event.key)
        elif dialogs:
            used = dialogs[-1].handle(event)
        elif (screen.holds_pointer and event.kind is not InputKind.KEY) or not self.menu_bar.handle(event):
            used = screen.handle(event) or self.menu_bar.run_shortcut(event.key)
            if event.key and self.screen_reader:
                used |= self.screen_reader.take_key(event.key, screen, used)
        else:
            screen.handle(CANCEL)
        if used:
            self._changed()

    def _update_screen(self) -> None:
        """A screen may wait a moment for an answer, which may lead it to another question."""
        for _ in range(ROUNDS_OF_ANSWERS):
            if self.screen.update():
                self._attempt(self._changed)
            if not self.services.jobs.has_answers:
                return
            self._changed()
            self._attempt(self.services.jobs.deliver)

    def _take_drop(self) -> None:
        dropped, self._dropped = self._dropped, []
        self.menu_bar.handle(CANCEL)
        self._changed()
        if self.shell.dialogs:
            raise GameError(tr("Close this first, and then drop it again."))
        if paths := [Path(event.file) for event in dropped if event.type == pygame.DROPFILE]:
            files.open_paths(self.shell, paths)
        else:
            files.paste(self.shell, "\n".join(event.text for event in dropped))

    def _attempt(self, action: Callable[[], None]) -> None:
        """Do something that the player asked for, and show the cause where they are looking if it fails."""
        try:
            action()
            for request in self.shell.take_requests():
                command_id, *text = request.split(":", 1)
                command = self.menu_bar.command_of_id(command_id) or self.menus.commands.get(command_id)
                self.menu_bar.run(command, *text)
                self._changed()
        except GameError as error:
            (self.shell.dialog or self.screen).warn(str(error))
        self._settle()

    def _follow_visibility(self) -> None:
        if self._window_events.hidden != self._hidden:
            self._hidden = self._window_events.hidden
            self._settle()
            self._changed()

    def _settle(self, slept: bool = False) -> None:
        """Bring the menus, the pointer, the clock and the sound into line with what is now in front."""
        front = self.shell.dialog or self.screen
        if self.screen is not self._menus_are_for:
            self._menus_are_for, self._on_surface = self.screen, None
            self.menu_bar.show(self.menus.of(self.screen))
            self._changed()
        if front is not self._front:
            self._front.handle(CANCEL)
            self._front = front
        self._translator.text_input.aim_at(front.text_target if isinstance(front, Dialog) else None)
        for screen in self.screens.open:
            screen.follow_visibility(in_front=front is screen, minimized=self._hidden, slept=slept)
        self.shell.follow_sound_setting()
        self.shell.follow_language_setting()
        self.shell.free_closed_dialogs()

    def _changed(self) -> None:
        self.needs_drawing, self._arranged = True, False

    def _arrange(self) -> None:
        if self._arranged:
            return
        self._arranged, self._has_changed, self._notice = True, True, self.shell.notice.text
        theme, window, dialogs = self.shell.theme, self.shell.window, self.shell.dialogs
        screen, bar = self.screen, theme.row_height
        self._fit.before_layout(self.screens.beneath or screen, self.menu_bar.wanted_width(theme))
        needs = [
            self.menu_bar.needed_size(theme, window.widest_in_place),
            *(each.needed_size(theme, window.limit) for each in dialogs),
        ]
        window.make_room(
            (max(width for width, _ in needs), max(height for _, height in needs)),
            below=screen.extra_height(theme, window.content_rect.width),
            for_menu=self.menu_bar.popup is not None,
        )
        whole, content = window.surface.get_rect(), window.content_rect
        # A resize blanks the surface, even if it is undone within the frame.
        if whole.size != self._window_size:
            self._window_size, self._on_surface = whole.size, None
        self.menu_bar.arrange(theme, content.left, whole)
        screen.arrange(theme, content.move_to(y=bar, height=content.height - bar), whole, self.menu_bar.spare)
        self._fit.after_layout(self.screens.beneath or screen)
        for dialog in dialogs:
            dialog.arrange(theme, whole)
