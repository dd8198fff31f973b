"""The viewer: any record played back, with its pointer and running figures."""

from functools import partial

import pygame

from ...core.playback import Playback
from ...storage.seen import note_seen
from ...ui.board.board_view import BoardPicture
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.system.input import Input
from ...ui.theme import Theme
from ...ui.widgets.controls import Button
from ...ui.widgets.layout import Column, Row, Spring
from ...ui.widgets.message_area import Link, Message
from ...ui.widgets.seek_bar import SeekBar
from ...ui.widgets.widget import STEP_MS
from ..base import Screen, command_button
from ..figures import figures, seconds
from ..services import Services
from ..shell import Shell
from .review import Reviewer
from .review_dialog import ReviewDialog

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}
SKIP_MS = 5000


class Speed:
    value = 1.0

    def change(self, by: int, *, wrap: bool = False) -> None:
        speeds = list(SPEEDS)
        place = speeds.index(self.value) + by
        self.value = speeds[place % len(speeds) if wrap else max(0, min(place, len(speeds) - 1))]


class ReplayScreen(Screen):
    name = "Replay"

    def __init__(self, shell: Shell, services: Services, playback: Playback) -> None:
        self.playback = playback
        assert playback.record.layout is not None
        note_seen(services.database, playback.record.layout)
        self.speed = Speed()
        self.seek_bar = SeekBar(playback.record.time_ms)
        self._running = True
        self._play_button = command_button(shell, "Play", "play", symbol="pause")
        self._speed_button = Button("", partial(self.speed.change, 1, wrap=True), least=40)
        controls = Row(
            command_button(shell, "Step back", "step_back", symbol="back"),
            self._play_button,
            command_button(shell, "Step forward", "step_forward", symbol="forward"),
            self._speed_button,
            Spring(),
            command_button(shell, "Close", "close"),
            gap=3,
        )
        super().__init__(
            shell, services.settings, Column(self.seek_bar, controls, gap=1), face_command="play"
        )
        self.input.focusable = False
        self.reviewer = Reviewer(self.playback, services.worker, self.say, services.database)
        self.show_board(self.playback.board)

    def menu(self) -> Menu:
        record, reviewer = self.playback.record, self.reviewer
        return Menu(
            "&Replay",
            Command("play", "&Play", self.toggle, ["Space", "P"], checked=lambda: self.playing),
            Menu(
                "&Go",
                Command("step_back", "Step &Back", partial(self.step_by, -1), ["Left"]),
                Command("step_forward", "Step &Forward", partial(self.step_by, 1), ["Right"]),
                Command("skip_back", "Bac&k 5 Seconds", partial(self.skip, -SKIP_MS), ["Shift+Left"]),
                Command("skip_forward", "For&ward 5 Seconds", partial(self.skip, SKIP_MS), ["Shift+Right"]),
                Command("start", "S&tart", partial(self.step_by, -len(record.entries) - 1), ["Home"]),
                Command("end", "&End", partial(self.seek, record.time_ms), ["End"]),
            ),
            Command("faster", "F&aster", partial(self.speed.change, 1), ["Up"]),
            Command("slower", "S&lower", partial(self.speed.change, -1), ["Down"]),
            SEPARATOR,
            Command("review", "&Review…", self.review, ["R"]),
            Command("next_mark", "&Next Mark", partial(self.jump, 1), ["PageDown"], lambda: reviewer.notable),
            Command(
                "last_mark", "Previous &Mark", partial(self.jump, -1), ["PageUp"], lambda: reviewer.notable
            ),
            Command("why", "Wh&y?", self.explain, ["W"], lambda: self.playback.openings),
        )

    @property
    def playing(self) -> bool:
        """Anything that is said stops the replay, and stays until it moves again."""
        return self._running and not self.messages.message.text

    def toggle(self) -> None:
        self._running = not self.playing
        if self._running and self.playback.at_end:
            self.playback.rewind()
        self._moved(self._running)

    def step_by(self, moves: int) -> None:
        self.playback.step(moves)
        self._moved(running=False)

    def seek(self, time_ms: int) -> None:
        self.playback.seek(time_ms)
        self._moved(self.playing)

    def skip(self, by_ms: int) -> None:
        self.seek(self.playback.time_ms + by_ms)

    def review(self) -> None:
        reviewer = self.reviewer
        if not reviewer.review:
            reviewer.begin(done=partial(self.shell.request, "review"))
        elif not self.shell.dialogs:
            entry = self.playback.made if reviewer.at_a_move else None
            if not reviewer.review.key_move():
                self.seek(self.playback.record.time_ms)
            self.shell.open(
                ReviewDialog(reviewer.review, reviewer.notable, entry, self.explain_entry, self._move_rect)
            )

    def jump(self, by: int) -> None:
        self.explain_entry(self.reviewer.marked_entry(by))

    def explain(self) -> None:
        """Go on with the explanation, or begin that of the next move: at the end, of the last."""
        if not self.reviewer.why.advance():
            self.explain_entry(self.playback.next_opening())

    def explain_entry(self, entry: int) -> None:
        self.playback.seek_entry(entry, made=False)
        self._moved(running=False)
        self.reviewer.explain_next_move()

    def leave(self) -> None:
        self.reviewer.stop()

    def handle(self, event: Input) -> bool:
        before = self.seek_bar.value, self.seek_bar.held
        used = super().handle(event)
        if self.seek_bar.value != before[0] or self.seek_bar.held > before[1]:
            self.seek(self.seek_bar.value)
        return used

    @property
    def moving(self) -> bool:
        return self.playing or super().moving

    def step(self) -> None:
        super().step()
        if self.playing and not self.seek_bar.held:
            self.skip(round(STEP_MS * self.speed.value))
            self._running = not self.playback.at_end

    def seconds(self) -> int:
        return self.playback.time_ms // 1000

    def anxious(self) -> bool:
        return self.playback.gestures().pressing

    def picture(self) -> BoardPicture:
        playback, move, highlights = (
            self.playback,
            self.playback.keyboard_move(),
            self.messages.message.highlights,
        )
        if highlights.squares:  # the pointer would hide what is being explained
            return BoardPicture(self.board.tiles, highlights=highlights)
        pressed = playback.gestures().pressed(self.board)
        return BoardPicture(
            self.board.tiles, pressed, cursor=move.square if move else None, trail=playback.trail()
        )

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self.seek_bar.value, self.seek_bar.marks = self.playback.time_ms, self.reviewer.marks
        self._play_button.symbol = "pause" if self.playing else "play"
        self._speed_button.name = SPEEDS[self.speed.value]
        self.messages.caption = self._caption()
        super().arrange(theme, rect, window, beside_menus)

    def _moved(self, running: bool) -> None:
        """The moment has changed: drop what was said about the last one, and keep the action in view."""
        self._running = running
        self.reviewer.dismiss()
        self.say("")
        move = self.playback.keyboard_move()
        if square := move.square if move else self.playback.gestures().square:
            self.camera.reveal([square])

    def _move_rect(self) -> pygame.Rect | None:
        square = (
            self.playback.record.entries[self.playback.made].move.square if self.reviewer.at_a_move else None
        )
        return self.camera.rect_of(square) if square else None

    def _caption(self) -> Message:
        record = self.playback.record
        result = f"{self.playback.outcome.value}, {seconds(record.time_ms)}"
        title = f"{record.player[:40]}: {result}" if record.player else result.capitalize()
        running = f"{seconds(self.playback.time_ms)}, {figures(self.playback.performance())}"
        return Message(
            f"{title}\n{running}\n", [Link("Play from here", "play_from_here"), self.reviewer.link()]
        )
