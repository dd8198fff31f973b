"""The viewer: any record played back, with its pointer and running figures."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray

from ...coach.review import Judged
from ...coach.time_split import PARTS, Part, Stretch
from ...core.board import Outcome
from ...core.highlights import Highlights
from ...core.playback import Playback
from ...core.record import shown_name
from ...core.session import Session
from ...core.text import joined, listed, tr, tr_in
from ...play.screen import the_game
from ...shell import files
from ...shell.background import OPENING, SMALL_BOARD, SMALL_RECORD, in_background
from ...shell.board_screen import BoardScreen, command_button
from ...shell.figures import figures, seconds
from ...shell.figures_panel import FiguresPanel, GameFigures
from ...shell.menus import offered
from ...shell.shell import Shell
from ...storage.one_game.seen import note_seen
from ...ui.board.board_view import BoardPicture
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.system.input import Input
from ...ui.theme import Theme
from ...ui.widgets.controls import Button
from ...ui.widgets.layout import Column, Row, Spring
from ...ui.widgets.message import Link, Message
from ...ui.widgets.widget import STEP_MS, Widget
from .odds import ReplayOdds
from .review import NEXT_MARK, Reviewer
from .review_panel import Exhibit, ReviewPanel, part_colors
from .saving import save_replay
from .seek_bar import SeekBar, TimeBands
from .time_tags import draw_seconds
from .wording import part_total, stretch_line
from .work import branched

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}
SKIP_MS = 5000
WATCH = Link(tr("Watch"), "replay.play")
PLAY_FROM_HERE = Link(tr("Play from here"), "replay.play_from_here")
_RESULTS = {
    Outcome.WON: tr("Won, {time}"),
    Outcome.LOST: tr("Lost, {time}"),
    Outcome.UNFINISHED: tr("Unfinished, {time}"),
}


class Speed:
    value = 1.0

    def change(self, by: int, *, wrap: bool = False) -> None:
        speeds = list(SPEEDS)
        place = speeds.index(self.value) + by
        self.value = speeds[place % len(speeds) if wrap else max(0, min(place, len(speeds) - 1))]


class ReplayScreen(BoardScreen):
    name = tr("Replay")

    def __init__(self, shell: Shell, playback: Playback) -> None:
        self.playback, services = playback, shell.services
        assert playback.record.layout is not None
        note_seen(services.database, playback.record.layout)
        self.speed = Speed()
        self.seek_bar = SeekBar(playback.end_ms)
        self._helped = playback.record.entries.first_aid() is not None
        self._running = True
        self._play_button = command_button(shell, tr_in("a replay", "Play"), "replay.play", symbol="pause")
        self._speed_button = Button("", partial(self.speed.change, 1, wrap=True), least=40)
        controls = Row(
            command_button(shell, tr("Step back"), "replay.step_back", symbol="back"),
            self._play_button,
            command_button(shell, tr("Step forward"), "replay.step_forward", symbol="forward"),
            self._speed_button,
            Spring(),
            command_button(shell, tr("Close"), "close"),
            gap=3,
        )
        super().__init__(shell, Column(self.seek_bar, controls, gap=1), face_command="replay.play")
        self.input.focusable = False
        pages = (each.review_page(shell, playback) for each in services.features if each.review_page)
        watch = command_button(shell, tr("Watch from the Start"), "replay.watch")
        self.review_panel = ReviewPanel(watch, [*filter(None, pages)])
        self.reviewer = Reviewer(self.playback, services, self.say, self.review_panel)
        self.odds = ReplayOdds(playback, services.jobs)
        self.figures_panel, self._figures = FiguresPanel(), GameFigures(playback.record, services.jobs)
        self._wants_review = False  # its panel takes the place of the figures
        self._spent: NDArray[np.int32] | None = None  # on each square, while a part of the time is chosen
        self.show_board(self.playback.board)

    def playing_commands(self) -> list[Command | Menu]:
        def marked() -> bool:
            return bool(self.reviewer.notable)

        back, forward = partial(self.skip, -SKIP_MS), partial(self.skip, SKIP_MS)
        start = partial(self.step_by, -len(self.playback.record.entries) - 1)
        end = partial(self.seek, self.playback.end_ms)
        return [
            Command(
                "replay.play",
                tr_in("a replay", "&Play"),
                self.toggle,
                ["Space", "P"],
                checked=lambda: self.playing,
            ),
            Menu(
                tr_in("to a moment of a replay", "&Go"),
                Command("replay.step_back", tr("Step &Back"), partial(self.step_by, -1), ["Left"]),
                Command("replay.step_forward", tr("Step &Forward"), partial(self.step_by, 1), ["Right"]),
                Command("replay.skip_back", tr("Bac&k 5 Seconds"), back, ["Shift+Left"]),
                Command("replay.skip_forward", tr("For&ward 5 Seconds"), forward, ["Shift+Right"]),
                Command("replay.start", tr_in("of a replay", "S&tart"), start, ["Home"]),
                Command("replay.end", tr_in("of a replay", "&End"), end, ["End"]),
                SEPARATOR,
                Command("replay.next_mark", tr("&Next Mark"), partial(self.jump, 1), ["PageDown"], marked),
                Command("replay.last_mark", tr("Previous &Mark"), partial(self.jump, -1), ["PageUp"], marked),
            ),
            Command("replay.faster", tr("F&aster"), partial(self.speed.change, 1), ["Up"]),
            Command("replay.slower", tr("S&lower"), partial(self.speed.change, -1), ["Down"]),
        ]

    def branch_command(self) -> Command:
        return Command("replay.play_from_here", tr("Play from &Here"), self.play_from_here, ["T"])

    def menu(self) -> Menu:
        playback = self.playback
        save = partial(
            save_replay, self.shell, playback.record, playback.outcome, playback.performance().bbbv
        )
        return Menu(
            tr("&Replay"),
            *self.playing_commands(),
            SEPARATOR,
            Command(
                "replay.review", tr("&Review"), self.toggle_review, ["R"], checked=lambda: self.reviewing
            ),
            Command(
                "replay.time_split", tr("Where the Time Went"), self.toggle_time, ["Shift+R"], listed=False
            ),
            Command("replay.key_move", tr("Key Move"), self._show_key_move, listed=False),
            Command("replay.watch", tr("Watch from the Start"), self._watch_from_start, listed=False),
            Command("replay.why", tr("Wh&y?"), self.explain, ["W"], lambda: self.playback.openings),
            Command("replay.odds", tr("O&dds"), self.odds.toggle, ["Shift+O"], checked=lambda: self.odds.on),
            SEPARATOR,
            self.branch_command(),
            *offered(self.shell, "replay"),
            Menu(
                tr("&File"),
                files.open_command(self.shell),
                Command("replay.save", tr("&Save Replay…"), save, ["Ctrl+S"]),
            ),
        )

    def views(self) -> list[Command]:
        def shown() -> bool:
            return self.panel() is self.figures_panel

        def switch() -> None:
            self.settings.change("figures", not shown())
            self._close_review()

        return [Command("replay.figures", tr("Fi&gures"), switch, checked=shown)]

    def play_from_here(self) -> None:
        def begin(session: Session) -> None:
            (play := the_game(self.shell).come_forward()).begin(session, abandon=False)
            play.say(tr("Play on from here. The game is unranked."))

        short = self.board.rules.squares <= SMALL_BOARD and self.playback.made <= SMALL_RECORD
        in_background(self.shell, OPENING, partial(branched, self.playback), begin, may_be_short=short)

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

    @property
    def reviewing(self) -> bool:
        return self._wants_review and self.reviewer.begun

    def toggle_review(self) -> None:
        if self.reviewing:
            self._close_review()
        else:
            self._running = False
            if self._open_review(then="replay.key_move"):
                self._show_key_move()

    def toggle_time(self) -> None:
        if self._spent is not None:
            self._close_review()
        elif self._open_review(then="replay.time_split"):
            self.review_panel.tabs.value = 0
            self._follow_board()
            self.form.focus, self.form.shows_focus = self.review_panel.parts, True
            self._show_part(self.review_panel.part)

    def jump(self, by: int) -> None:
        self.explain_entry(self.reviewer.marked_entry(by))

    def explain(self) -> None:
        """Go on with the explanation, or begin that of the next move: at the end, of the last."""
        if not self.reviewer.why.advance():
            self.explain_entry(self.playback.next_opening())

    def explain_entry(self, entry: int) -> None:
        self.playback.seek_entry(entry, made=False)
        self._moved(running=False)
        self._spent = None
        self.reviewer.explain_next_move()

    def leave(self) -> None:
        self.reviewer.stop()
        self.odds.stop()
        self._figures.stop()

    def handle(self, event: Input) -> bool:
        if self.reviewing and self._move_focus(event.key):
            return True
        before = self.seek_bar.value, self.seek_bar.held, self.review_panel.tabs.value
        used = super().handle(event)
        if self.seek_bar.value != before[0] or self.seek_bar.held > before[1]:
            self.seek(self.seek_bar.value)
        if self.review_panel.tabs.value != before[2]:
            self._spent = None
            self._moved(self.playing)
        choice = self.review_panel.take_choice()
        if isinstance(choice, Judged):
            self.explain_entry(choice.entry)
        elif isinstance(choice, Stretch):
            self._show_stretch(choice)
        elif isinstance(choice, Exhibit):
            self._show_exhibit(choice)
        elif choice:
            self._show_part(choice)
        return used

    def update(self) -> bool:
        return sum(page.update() for page in self.review_panel.pages) > 0

    @property
    def moving(self) -> bool:
        return self.playing or super().moving

    @property
    def plays_by_itself(self) -> bool:
        return self.playing

    def step(self) -> None:
        super().step()
        if self.playing and not self.seek_bar.held:
            before, entries = self.playback.made, self.playback.record.entries
            self.skip(round(STEP_MS * self.speed.value))
            if self.playback.made > before:
                self.animate(entries[self.playback.made - 1].move)
            self._running = not self.playback.at_end

    def seconds(self) -> int:
        return self.playback.clock_ms // 1000

    def anxious(self) -> bool:
        return self.playback.gestures().pressing

    def picture(self) -> BoardPicture:
        playback, highlights = self.playback, self.messages.message.highlights
        odds = self.odds.shown(self.playing)
        if highlights.squares:  # the pointer would hide what is being explained
            return BoardPicture(self.board.tiles, highlights=highlights, odds=odds)
        pressed, move = playback.gestures().pressed(self.board), playback.keyboard_move()
        cursor = move.square if move else None
        return BoardPicture(self.board.tiles, pressed, odds=odds, cursor=cursor, trail=playback.trail())

    def draw_field(self, surface: pygame.Surface, picture: BoardPicture) -> None:
        super().draw_field(surface, picture)
        if self._spent is not None and picture.odds is None:  # the tags would hide the odds
            color = part_colors(self.theme.colors)[PARTS.index(self.review_panel.part)]
            draw_seconds(surface, self.camera, self._spent, color)

    def panel(self) -> Widget | None:
        if self.reviewing:
            return self.review_panel
        return self.figures_panel if self.settings.figures else None

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self.seek_bar.value, self.seek_bar.marks = self.playback.time_ms, self.reviewer.marks
        self._play_button.symbol = "pause" if self.playing else "play"
        self._speed_button.name = SPEEDS[self.speed.value]
        playback = self.playback
        focus = self.form.focus if self.form.shows_focus else None
        if self.reviewing:
            self.review_panel.turn_page(focus, exhibiting=bool(self.messages.message.text))
        if found := self.reviewer.review:
            panel, timing = self.review_panel, self._spent is not None
            panel.follow(focus, at_a_move=self.reviewer.at_a_move, timing=timing)
            chosen = PARTS.index(panel.part) if timing else None
            self.seek_bar.bands = TimeBands(
                found.profile, playback.record.time_ms, part_colors(theme.colors), chosen
            )
        if self.panel() is self.figures_panel:
            self.figures_panel.figures = self._figures.at(
                playback.performance(),
                playback.clicks(),
                playback.pointer_events,
                lost=self.board.outcome is Outcome.LOST,
            )
        self.odds.follow(self.playing)
        self.messages.caption = self.caption()
        super().arrange(theme, rect, window, beside_menus)

    def _move_focus(self, key: str) -> bool:
        """The first Tab goes to the review's tabs, and Down from there to its lists."""
        form, panel = self.form, self.review_panel
        if key == "Tab" and not form.shows_focus:
            form.focus, form.shows_focus = panel.children[0], True
        elif key in ("Up", "Down") and form.shows_focus and (below := panel.list_below(form.focus)):
            form.focus = below if key == "Down" else form.focus
        else:
            return False
        return True

    def _open_review(self, then: str) -> bool:
        """Return whether the review is there. If not, the command `then` runs when it is."""
        self._wants_review = True
        if not self.reviewer.review:
            self.reviewer.begin(self.shell, done=partial(self.shell.request, then))
        return bool(self.reviewer.review)

    def _close_review(self) -> None:
        self._wants_review, self._spent = False, None
        self.reviewer.stop()
        self._moved(self.playing)

    def _show_key_move(self) -> None:
        """Unless the player has gone ahead: to a move of their own choice, or by playing."""
        assert self.reviewer.review
        if self.playing or self.reviewer.at_a_move:
            return
        if move := self.reviewer.review.key_move:
            self.explain_entry(move.entry)
        else:
            self.seek(self.playback.record.time_ms)

    def _watch_from_start(self) -> None:
        self.playback.rewind()
        self._spent = None
        self._moved(running=True)

    def _show_part(self, part: Part) -> None:
        found = self.reviewer.review
        assert found
        self.playback.seek(self.playback.record.time_ms)
        self._spent = found.split.by_square(part, self.shape)
        self._moved(running=False)
        self.say(part_total(part, found.spent[part], self.playback.record.time_ms, found.split.pace_ms))
        if squares := [stretch.square for stretch in found.longest[part] if stretch.square]:
            self.camera.reveal(squares[:1])

    def _show_stretch(self, stretch: Stretch) -> None:
        self.playback.seek(stretch.start_ms)
        self._moved(running=False)
        links = [WATCH] if stretch.entry is None else [WATCH, Link(tr("Why?"), "replay.why")]
        self.say(stretch_line(stretch), links, Highlights(clues=[stretch.square] if stretch.square else ()))

    def _show_exhibit(self, exhibit: Exhibit) -> None:
        if exhibit.entry is None:
            self.playback.seek(self.playback.record.time_ms)
        else:
            self.playback.seek_entry(exhibit.entry, made=False)
        self._spent = None
        self._moved(running=False)
        self.reviewer.why.show([exhibit.slide], [] if exhibit.entry is None else [WATCH])

    def _moved(self, running: bool) -> None:
        """The moment has changed: drop what was said about the last one, and keep the action in view."""
        self._running = running
        self.reviewer.dismiss()
        self.say("")
        move = self.playback.keyboard_move()
        if square := move.square if move else self.playback.gestures().square:
            self.camera.reveal([square])

    def caption(self) -> Message:
        record = self.playback.record
        result = _RESULTS[self.playback.outcome].fill(time=seconds(record.time_ms))
        player = shown_name(record.player[:40])
        result = listed([result, tr("with help") if self._helped else ""])
        lines = [
            tr("{title}: {text}", title=player, text=result) if player else result,
            listed([seconds(self.playback.time_ms), figures(self.playback.performance())]),
            tr("These odds are an estimate.") if self.odds.estimated else "",
        ]
        links = [PLAY_FROM_HERE]
        if not self.reviewing:
            links.append(Link(tr("Review"), "replay.review"))
        elif self.reviewer.notable:
            links.append(NEXT_MARK)
        return Message(joined("", [joined("\n", lines), "\n"]), links)
