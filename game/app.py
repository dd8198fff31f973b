"""The wiring: the current screen, what is open above it, and where each event goes.

The first frame needs only the classic game. `commands`, and through it every dialog, format and other
screen, is imported just after that frame, while the player is still reaching for the mouse.
"""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from .core.clock import Hold
from .core.errors import GameError
from .screens.base import LEAST_HEIGHT, LEAST_WIDTH, Screen
from .screens.keeper import take_up_latest
from .screens.play.screen import PlayScreen
from .screens.stage import Stage
from .ui.shapes import fill_around
from .ui.system.input import CANCEL, Input, InputKind, Translator
from .ui.widgets.dialog import Dialog
from .ui.widgets.menus import Menu, MenuBar
from .ui.widgets.message_area import Link

LONGEST_SLEEP_MS = 1000  # the writer's thread cannot wake the loop, so its failures are looked for this often
_SHOWN = (
    pygame.WINDOWSHOWN,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
    pygame.MOUSEBUTTONDOWN,
    pygame.KEYDOWN,
)
_NEEDS_DRAWING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)


class App:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.play = PlayScreen(stage)
        self.menu_bar = MenuBar()
        self.needs_drawing = True
        self._arranged = False
        self._translator = Translator()
        self._menus = [Menu(label, ()) for label in ("&Game", "&Board", "&Coach", "&Help")]
        self._menus_are_for: Screen | None = None
        self._front: Screen | Dialog = self.play
        self._fitted_shape = (0, 0)
        self._fitted_look: object = None
        self._minimised = self._exposed = self._warmed_up = False
        self._second = self._collected_for = 0

    @property
    def screen(self) -> Screen:
        return self.stage.visitor or self.play

    def resume_or_greet(self) -> None:
        """What a plain start shows."""
        stage = self.stage
        if stage.settings.resume and (resumed := take_up_latest(stage)):
            self.play.resume(resumed)
        elif not stage.settings.lesson_offered:
            stage.change("lesson_offered", True)
            offer = Link("Learn to play", self._begin_lesson)
            self.play.say(
                "Click a square to begin. A right click flags a mine.\nNew to Minesweeper?", [offer]
            )

    def handle(self, event: pygame.Event) -> None:
        stage = self.stage
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED) and not self._minimised:
            stage.window.note_maximised(event.type == pygame.WINDOWMAXIMIZED)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            stage.quit()
        elif event.type in _NEEDS_DRAWING:
            self._exposed = True
            stage.restyle()
            self._changed()
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT) and not stage.dialogs:
            self._attempt(partial(self._drop, event))
        # A window is also reported hidden once before it is first shown.
        elif event.type == pygame.WINDOWMINIMIZED or (event.type == pygame.WINDOWHIDDEN and self._exposed):
            self._set_minimised(True)
        elif event.type in _SHOWN:
            self._set_minimised(False)
        if translated := self._translator.translate(event, stage.now, stage.window.density):
            self._arrange()  # two events of one frame must each meet the window as the one before left it
            front = self._front
            self._attempt(partial(self._dispatch, translated))
            if self._front is not front:
                self._translator.drop_text_of(translated)

    @property
    def moving(self) -> bool:
        """Whether fixed steps are needed."""
        return not self._minimised and self._front.moving

    def step(self) -> None:
        self._attempt(self._front.step)
        self._changed()

    def update(self) -> None:
        """Take in what has happened without an event: answers, trouble and the passing second."""
        stage = self.stage
        if stage.worker.has_answers:
            self._attempt(stage.worker.deliver)
            self._changed()
        for line in stage.database.take_notices():
            stage.notice.add(line)
        if stage.notice.text != self.screen.messages.notice:
            self._changed()
        if (second := self.play.seconds()) != self._second:
            if second == self._second + 1 and self.play.session.clock.running:
                stage.play_sound("tick")
            self._second, self.needs_drawing = second, True

    def draw(self) -> None:
        self._arrange()
        self.needs_drawing = False
        stage, surface = self.stage, self.stage.window.surface
        fill_around(surface, stage.theme.colours.chrome, surface.get_rect(), stage.window.content_rect)
        self.screen.draw(surface)
        self.menu_bar.draw(surface)
        for dialog in stage.dialogs:
            surface.fill("#B4B4B4", special_flags=pygame.BLEND_RGB_MULT)
            dialog.draw(surface)
        stage.window.flip()

    def after_frame(self) -> None:
        """Work that must not come between a click and its frame."""
        if not self._warmed_up:
            self._warmed_up = True
            self.stage.open_audio()
            self.stage.random.random()  # numpy loads its generators on first use
            self._settle()
            self._arranged = False
            self._arrange()  # which now loads the menus
            self.needs_drawing = bool(self.stage.notice.text)
            gc.freeze()  # what is loaded by now stays for good, so collections need not look at it
        self.play.keeper.tend()
        # A game that is put away can hold tens of megabytes, in cycles that only the collector frees.
        if self._collected_for != self.play.keeper.game_id:
            self._collected_for = self.play.keeper.game_id
            gc.collect()

    def sleep_ms(self) -> int:
        """How long nothing will happen by itself."""
        clock, due = self.play.session.clock, self.play.keeper.due_in()
        next_second = 1000 - clock.read(self.stage.now) % 1000 if clock.running else LONGEST_SLEEP_MS
        return 0 if self.needs_drawing else min(next_second, LONGEST_SLEEP_MS if due is None else due)

    def close(self) -> None:
        try:
            self.play.put_away(abandon=not self.stage.settings.resume)
        finally:
            self.stage.close()

    def recover(self, log: str) -> None:
        """After a fault of ours: save the game, go back to it, and say where the details are."""
        stage = self.stage
        stage.dialogs.clear()
        stage.visit(None)
        self.play.keeper.catch_up()
        self.play.handle(CANCEL)
        self._settle()
        saved = "Your game is saved, and the" if stage.database.working else "The"
        stage.notice.add(f"Something went wrong. {saved} details are in {log}.")

    def _begin_lesson(self) -> None:
        from .screens.lesson import LessonScreen

        self.stage.visit(LessonScreen(self.stage))

    def _dispatch(self, event: Input) -> None:
        stage, used = self.stage, True
        if event.kind is not InputKind.MOTION:
            self._changed()  # first, so that it holds if the action fails
        if event.kind in (InputKind.PRESS, InputKind.KEY):
            stage.notice.note_player(stage.now)
        if stage.dialogs and not (event.key == "F2" and stage.dialogs[-1].yields_to_new_game):
            used = stage.dialogs[-1].handle(event)
        elif stage.dialogs:
            stage.dialogs[-1].close()  # first, since it may still have something to store for this game
            self.play.new_game()
        elif (self.screen.form.held and event.kind is not InputKind.KEY) or not self.menu_bar.handle(event):
            used = self.screen.handle(event) or self.menu_bar.run_shortcut(event.key)
        else:
            self.screen.form.handle(CANCEL)
        if used:
            self._changed()

    def _drop(self, event: pygame.Event) -> None:
        from .commands.files import open_file, paste_board

        self.menu_bar.handle(CANCEL)
        self._changed()
        if event.type == pygame.DROPFILE:
            open_file(self.play, Path(event.file))
        else:
            paste_board(self.play, event.text)

    def _attempt(self, action: Callable[[], None]) -> None:
        """Do something that the player asked for, and show the cause where they are looking if it fails."""
        try:
            action()
        except GameError as error:
            if dialogs := [dialog for dialog in self.stage.dialogs if not dialog.closed]:
                dialogs[-1].complaint.text = str(error)
            else:
                self.screen.warn(str(error))
        self._settle()

    def _set_minimised(self, minimised: bool) -> None:
        if minimised != self._minimised:
            self._minimised = minimised
            self._settle()
            self._changed()

    def _settle(self) -> None:
        """Bring the clock and the pointer into line with what is now in front."""
        stage, clock = self.stage, self.play.session.clock
        stage.dialogs = [dialog for dialog in stage.dialogs if not dialog.closed]
        front = stage.dialogs[-1] if stage.dialogs else self.screen
        if front is not self._front:
            self._front.handle(CANCEL)
            self._front = front
        clock.hold(Hold.ELSEWHERE, front is not self.play, stage.now)
        clock.hold(Hold.MINIMISED, self._minimised, stage.now)

    def _changed(self) -> None:
        self.needs_drawing, self._arranged = True, False

    def _arrange(self) -> None:
        if self._arranged:
            return
        self._arranged = True
        stage, theme, window = self.stage, self.stage.theme, self.stage.window
        self._fit_window()
        self.menu_bar.show(theme, self._current_menus())
        needs = [
            self.menu_bar.needed_size(),
            *(each.needed_size(theme, window.limit) for each in stage.dialogs),
        ]
        window.make_room((max(width for width, _ in needs), max(height for _, height in needs)))
        whole, content, bar = window.surface.get_rect(), window.content_rect, theme.row_height
        self.menu_bar.arrange(content.left, whole)
        self.screen.messages.notice = stage.notice.text
        self.screen.arrange(content.move_to(y=bar, height=content.height - bar))
        for dialog in stage.dialogs:
            dialog.arrange(theme, whole)

    def _current_menus(self) -> list[Menu]:
        if self.screen is not self._menus_are_for and (self._warmed_up or self.stage.visitor):
            from .commands.menus import menus_for

            self._menus_are_for, self._menus = self.screen, menus_for(self.play, self.screen)
        return self._menus

    def _fit_window(self) -> None:
        """Fit to a board of another shape. For anything less, a size that the player chose is kept."""
        theme, window, screen = self.stage.theme, self.stage.window, self.screen
        shape, look = screen.board.rules.shape, (screen, self.stage.square_size, theme.row_height)
        if shape != self._fitted_shape or (look != self._fitted_look and not window.resized_by_player):
            width, height = screen.wanted_size((window.limit[0], window.limit[1] - theme.row_height))
            window.fit((width, height + theme.row_height), (theme.px(LEAST_WIDTH), theme.px(LEAST_HEIGHT)))
        self._fitted_shape, self._fitted_look = shape, look
