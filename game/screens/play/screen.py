"""The game itself: starting one, making its moves, and pausing it."""

from dataclasses import replace
from datetime import date
from functools import partial

import pygame

from ...core.board import Effect, Outcome
from ...core.clock import Hold
from ...core.highlights import Highlights
from ...core.moves import Action, Move
from ...core.record import Origin, Record
from ...core.rules import Level, is_custom_size
from ...core.session import Session
from ...core.timeline import start_square
from ...core.track import Pointer
from ...dealing import daily as daily_
from ...ui.board.board_view import BoardPicture
from ...ui.shapes import clipped
from ...ui.system.input import Input, InputKind
from ...ui.theme import font
from ...ui.widgets.controls import Choice, Label
from ...ui.widgets.layout import Row, Spring
from ..base import SOUNDS, Screen
from ..keeper import Keeper
from ..stage import Stage
from .aids import Coach
from .dealer import Dealer
from .ending import Debrief

REFUSAL_STEPS = 24  # how long the counter shows dashes after a flag too many


class PlayScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        self.mode = Choice({False: "Reveal", True: "Flag"}, False, self.set_flag_mode)
        self.status = Label()
        super().__init__(stage, Row(self.mode, Spring(), self.status))
        self._refusal_steps = 0
        self._just_woken = False
        first = Record(stage.settings.rules(stage.settings.board), player=stage.settings.name)
        self._show(Keeper(stage, Session(first)))

    # Starting a game.

    @property
    def size(self) -> tuple[int, int, int]:
        """That of the next game: this one's, unless it is from a file and too small to deal."""
        return self.board.rules.size if is_custom_size(self.board.rules.size) else self.stage.settings.board

    def new_game(self, size: tuple[int, int, int] | None = None, seed: int | None = None) -> None:
        """Give up the game and start another, of the same size unless one is given."""
        if size:
            self.stage.change("board", size)
        rules = self.stage.settings.rules(size or self.size)
        self.begin(Record(rules, Origin.DEALT if seed is None else Origin.SEEDED), abandon=True, seed=seed)

    def daily(self, day: date) -> None:
        level = self.board.rules.level or Level.BEGINNER
        record = Record.of_layout(*daily_.daily_board(day, level), Origin.DAILY)
        record.rules = replace(record.rules, no_guess=True)
        self.begin(record, abandon=False)
        self.say(f"The daily {level.title} board for {day:%Y-%m-%d}. It needs no guess.")

    def begin(self, record: Record, *, abandon: bool, seed: int | None = None) -> None:
        """Play a record that has not been played. The game so far is given up, or else left waiting."""
        record.rules = replace(
            record.rules, flag_limit=record.rules.flag_limit and self.stage.settings.flag_limit
        )
        record.player = self.stage.settings.name
        corner = self.camera.corner if record.rules.shape == self.board.rules.shape else (0, 0)
        self._replace(Keeper(self.stage, Session(record), corner=corner), abandon=abandon, seed=seed)
        if record.entries and (square := record.entries[-1].move.square):
            self.input.cursor = square
            self.camera.reveal([square])

    def resume(self, keeper: Keeper) -> None:
        self._replace(keeper, abandon=False)
        lost_second = " The game was cut short, so it is unranked." if self.session.interrupted else ""
        self.say(f"Your unfinished game is back.{lost_second} F2 starts a new one.")

    def retry(self) -> None:
        record = self.session.record
        start, given_start = start_square(record), record.given == 1
        self.begin(
            record.restarted([Move(Action.REVEAL, start)] if start and given_start else []), abandon=True
        )
        if start and not given_start:
            self.input.cursor = start
            self.say("The same board again. You began at the marked square.", (), Highlights(noted=[start]))

    def branch(self, record: Record) -> None:
        self.begin(record, abandon=False)
        self.say("Play on from here. The game is unranked.")

    def adopt_rules(self) -> bool:
        """Changed rules wait for the next game, which this one is until a move is made. Return if it was."""
        record = self.session.record
        untouched = record.layout is None and not self.board.counts.flags and not self.dealer.question.pending
        if untouched and record.rules != self.stage.settings.rules(record.rules.size):
            record.rules = self.board.rules = self.stage.settings.rules(record.rules.size)
        return untouched

    def toggle_no_guess(self) -> None:
        self.stage.change("no_guess", not self.stage.settings.no_guess)
        when = "" if self.adopt_rules() else ", from the next game"
        self.say(f"Boards {'need no' if self.stage.settings.no_guess else 'may need a'} guess{when}.")

    def put_away(self, *, abandon: bool) -> None:
        self.input.cancel()
        self.dealer.question.cancel()
        self.coach.dismiss()
        self.debrief.dismiss()
        self.keeper.put_away(abandoned=abandon)

    def press_face(self) -> None:
        self.new_game()

    def _replace(self, keeper: Keeper, *, abandon: bool, seed: int | None = None) -> None:
        record = self.session.record
        # A board that was only looked at would hide a real unfinished game at the next start.
        self.put_away(abandon=abandon or len(record.entries) == record.given)
        self.stage.visit(None)
        self._show(keeper, seed)

    def _show(self, keeper: Keeper, seed: int | None = None) -> None:
        self.keeper, self.session = keeper, keeper.session
        self.show_board(self.session.board, keeper.corner())
        keeper.corner = lambda: self.camera.corner
        self.coach, self.debrief = Coach(self), Debrief(self)
        self.dealer = Dealer(self, self.session, seed, failed=self.coach.stop_playing)
        self.say("")

    # Playing it.

    def make(self, move: Move) -> None:
        if self.dealer.question.pending:
            return
        if move.square and self.session.needs_layout(move):
            self.dealer.deal(move.square, then=partial(self._apply, move))
        else:
            self._apply(move)

    def point(self, kind: Pointer, x: int, y: int) -> None:
        self.session.point(kind, x, y, self.stage.now)

    def undo(self) -> None:
        self.coach.stop_playing()
        self.make(Move(Action.UNDO))
        if self.session.result is not Outcome.UNFINISHED:
            self.say(
                f"The move is taken back, so play on. The game still counts as {self.session.result.value}."
            )

    def set_flag_mode(self, flagging: bool) -> None:
        self.mode.value = self.input.gestures.flag_mode = flagging

    def _apply(self, move: Move) -> None:
        self.pause(False)
        undecided = self.session.result is Outcome.UNFINISHED
        effect = self.session.play(move, self.stage.now)
        if effect is Effect.REFUSED:
            self._refusal_steps = REFUSAL_STEPS
            self.warn("No flags are left. Take one back before you place another.")
        elif effect is not Effect.NOTHING:
            self.stage.play_sound("flag" if move.action is Action.UNDO else SOUNDS[effect])
            self.say("")
            self.debrief.dismiss()
            by_coach = self.coach.playing
            self.coach.follow()
            if self.board.over:
                self.debrief.report(decisive=undecided, by_coach=by_coach)

    # Pausing it.

    @property
    def paused(self) -> bool:
        return Hold.PLAYER in self.session.clock.holds

    @property
    def hidden(self) -> bool:
        """A board is never shown for free: while the clock is stopped, it is covered."""
        return self.session.under_way and not self.session.clock.running

    def pause(self, paused: bool) -> None:
        if paused:
            self.input.cancel()
        elif self.paused:
            self.say("")
        self.session.clock.hold(Hold.PLAYER, paused, self.stage.now)

    def handle(self, event: Input) -> bool:
        on_board = event.kind is InputKind.PRESS and self.camera.view.collidepoint(event.pos)
        playing_key = event.key in ("Enter", "Space", "F") and self.form.focus is self.input
        if on_board or playing_key:
            self.coach.stop_playing()
            # The second half of a double-click that ends a pause must not open a square unseen.
            waking, self._just_woken = self.paused or (event.double and self._just_woken), self.paused
            if waking:
                self.pause(False)
                return True
        if event.key == "Escape":
            self.dealer.question.cancel()
            self.coach.dismiss()
            self.say("")
            self.debrief.restate()
            return True
        if self.paused and event.kind is InputKind.PRESS and not self.form.held:
            # Only the face, the switch and the scrollbars work; a drag onto the board must not play blind.
            used = super().handle(event)
            self.input.cancel()
            return used
        return super().handle(event)

    # Showing it.

    def seconds(self) -> int:
        return self.session.clock.read(self.stage.now) // 1000

    def counter(self) -> str:
        return "-" * self.area.counter_digits if self._refusal_steps else super().counter()

    def picture(self) -> BoardPicture:
        tiles = self.debrief.tiles_shown
        return replace(
            super().picture(), tiles=self.board.tiles if tiles is None else tiles, odds=self.coach.odds
        )

    @property
    def moving(self) -> bool:
        return super().moving or self._refusal_steps > 0 or (self.coach.moving and not self.hidden)

    def step(self) -> None:
        super().step()
        self._refusal_steps = max(self._refusal_steps - 1, 0)
        if not self.hidden:
            self.coach.step()

    def arrange(self, rect: pygame.Rect) -> None:
        notes = (("No guess", self.board.rules.no_guess), ("Unranked", not self.session.ranked))
        self.status.text = ", ".join(note for note, applies in notes if applies)
        super().arrange(rect)

    def draw_field(self, surface: pygame.Surface) -> None:
        if not self.hidden:
            super().draw_field(surface)
            return
        theme, view = self.stage.theme, self.camera.view
        surface.fill(theme.colours.face, view)
        lines = (
            (font(theme.px(20), bold=True), "Paused", "midbottom"),
            (theme.font, "Click or press P", "midtop"),
        )
        with clipped(surface, view):
            for face, text, anchor in lines[: 1 + self.paused]:
                if face.width(text) <= view.width:
                    face.draw(surface, text, theme.colours.text, **{anchor: view.center})
