"""The viewer: any record played back, with its pointer and running figures."""

from collections.abc import Callable

import pygame

from ...core.highlights import Highlights
from ...core.playback import Playback
from ...core.record import Record
from ...ui.board.board_view import BoardPicture
from ...ui.widgets.controls import Button
from ...ui.widgets.layout import Column, Row, Spring
from ...ui.widgets.message_area import Link, Message
from ...ui.widgets.seek_bar import SeekBar
from ...ui.widgets.widget import STEP_MS
from ..base import Screen, close_button
from ..figures import figures, seconds
from ..stage import Stage
from .review import Commentary

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}


class ReplayScreen(Screen):
    def __init__(self, stage: Stage, record: Record, play: Callable[[Record], None]) -> None:
        self.playback = Playback(record)
        self.playing = True
        self.speed = 1.0
        self._play = play
        self._captioned = True  # the message area shows the running figures
        self.seek_bar = SeekBar(record.time_ms, self.seek)
        self._play_button = Button("", self.toggle, symbol="pause")
        self._speed_button = Button("", lambda: self.change_speed(1, wrap=True), least=40)
        back = Button("", lambda: self.step_by(-1), symbol="back")
        forward = Button("", lambda: self.step_by(1), symbol="forward")
        controls = Row(
            back, self._play_button, forward, self._speed_button, Spring(), close_button(stage), gap=3
        )
        super().__init__(stage, Column(self.seek_bar, controls, gap=1))
        self.input.focusable = False
        self.commentary = Commentary(self)
        self.show_board(self.playback.board)

    def toggle(self) -> None:
        if not self.playing and self.playback.at_end:
            self.playback.rewind()
        self.playing = not self.playing
        self.moved()

    press_face = toggle

    def change_speed(self, by: int, *, wrap: bool = False) -> None:
        speeds = list(SPEEDS)
        place = speeds.index(self.speed) + by
        self.speed = speeds[place % len(speeds) if wrap else max(0, min(place, len(speeds) - 1))]

    def step_by(self, moves: int) -> None:
        self.playing = False
        self.playback.step(moves)
        self.moved()

    def seek(self, time_ms: int) -> None:
        self.playback.seek(time_ms)
        self.moved()

    def skip(self, by_ms: int) -> None:
        self.seek(self.playback.time_ms + by_ms)

    def play_from_here(self) -> None:
        self._play(self.playback.branch())

    def moved(self) -> None:
        """The moment has changed: drop what was said about the last one, and keep the action in view."""
        self.commentary.dismiss()
        self.highlights, self._captioned = Highlights(), True
        move = self.playback.keyboard_move()
        if square := move.square if move else self.playback.gestures().square:
            self.camera.reveal([square])

    def tell(self, message: Message) -> None:
        """Anything that is said stops the replay, and stays until it moves again."""
        self.playing = self._captioned = False
        super().tell(message)

    def leave(self) -> None:
        self.commentary.stop()

    @property
    def moving(self) -> bool:
        return self.playing or super().moving

    def step(self) -> None:
        super().step()
        if self.playing and not self.seek_bar.held:
            self.skip(round(STEP_MS * self.speed))
            self.playing = not self.playback.at_end

    def seconds(self) -> int:
        return self.playback.time_ms // 1000

    def anxious(self) -> bool:
        return self.playback.gestures().pressing

    def picture(self) -> BoardPicture:
        playback, move = self.playback, self.playback.keyboard_move()
        if self.highlights.squares:  # the pointer would hide what is being explained
            return BoardPicture(self.board.tiles, highlights=self.highlights)
        pressed = playback.gestures().pressed(self.board)
        return BoardPicture(
            self.board.tiles, pressed, cursor=move.square if move else None, trail=playback.trail()
        )

    def arrange(self, rect: pygame.Rect) -> None:
        self.seek_bar.value = self.playback.time_ms
        self._play_button.symbol = "pause" if self.playing else "play"
        self._speed_button.text = SPEEDS[self.speed]
        if self._captioned:
            self.messages.message = self._caption()
        super().arrange(rect)

    def _caption(self) -> Message:
        record, links = (
            self.playback.record,
            [Link("Play from here", self.play_from_here), self.commentary.link()],
        )
        result = f"{self.playback.outcome.value}, {seconds(record.time_ms)}"
        title = f"{record.player[:40]}: {result}" if record.player else result.capitalize()
        running = f"{seconds(self.playback.time_ms)}, {figures(self.playback.performance())}"
        return Message(f"{title}\n{running}\n", links)
