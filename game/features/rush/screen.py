"""The screen of a run: its positions in turn, and then its results and misses."""

from functools import partial

from ...core.board import Board
from ...core.clock import Clock, Hold
from ...core.grid import Square, squares_of
from ...core.highlights import Highlights
from ...core.moves import MARKING_ACTIONS, Move
from ...core.rules import Rules
from ...shell.app import NEW_GAME_KEYS
from ...shell.board_screen import BoardScreen, command_button
from ...shell.menus import offered
from ...shell.shell import Shell
from ...shell.walkthrough import Walkthrough
from ...storage.settings import save_setting
from ...ui.board.effects import Seen
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.system.audio import sound_of
from ...ui.system.input import Input, InputKind
from ...ui.widgets.message import Link
from ..course.wording import with_task
from . import results
from .answers import Progress, Puzzle
from .cutting import SIDE
from .history import History
from .kinds import MENU_LABELS, PuzzleKind
from .run import Run
from .strip import Strip
from .supply import Supply, Task

MISS_MS = 900  # for which a miss stays in view, and a hurried hand can stop before the results
TOO_SOON_MS = 150  # an answer this early is the second half of a double-click on the position before
LAST_SECONDS = 10  # which tick
CALM = "rush.calm"  # a setting
TASK = "Open a square that is certainly safe."
AGAIN, NEXT = Link("Again (N)", "rush.next"), Link("Next (N)", "rush.next")
RESULTS = Link("Results (R)", "rush.results")
_BLANK = Rules(SIDE, SIDE, 0)


def show(shell: Shell, drill: str = "") -> None:
    shell.screens.show(RushScreen(shell, PuzzleKind(drill) if drill else None))


class RushScreen(BoardScreen):
    """Between two positions, and at the end, the clock has the hold `OVER`."""

    name = "Rush"
    shows_results = True

    def __init__(self, shell: Shell, drill: PuzzleKind | None) -> None:
        self._pause_button = command_button(shell, "Pause", "rush.pause")
        self.strip = Strip(self._pause_button, command_button(shell, "Close", "rush.close"))
        super().__init__(shell, self.strip, "rush.again")
        database = self.services.database
        self.progress = Progress(database)
        self._slides = Walkthrough(self.services.jobs, self.say, "rush.explain", "H")
        self._supply = Supply(self.services, None, [])
        calm = database.query("SELECT 1 FROM settings WHERE name = ? AND value = 'true'", (CALM,))
        self.start(drill, calm=bool(calm))

    def menu(self) -> Menu:
        def kind_item(label: str, drill: PuzzleKind | None) -> Command:
            start = partial(self._start_kind, drill)
            name = drill.value if drill else "all"
            return Command(f"rush.kind.{name}", label, start, checked=lambda: self.run.drill is drill)

        return Menu(
            "&Rush",
            Command("rush.again", "Start &Again", self._again),
            Command("rush.next", "Next", self._go_on, ["N"], lambda: not self.task, listed=False),
            Command("rush.close", "Close", self._close, listed=False),
            Command(
                "rush.pause", "&Pause", self._pause, ["P", "Pause"], self._under_way, lambda: self.paused
            ),
            Command("rush.explain", "Sho&w Me", self._explain, ["H", "W"], self._can_explain),
            Command(
                "rush.miss", "Next &Miss", self._next_miss, ["M"], lambda: self.ended and self.run.misses
            ),
            Command("rush.results", "&Results…", self._show_results, ["R"], lambda: self.ended),
            SEPARATOR,
            Command(
                "rush.calm", "Without the Cloc&k", self._switch_clock, ["K"], checked=lambda: self.run.calm
            ),
            Menu("&Drill", kind_item("&None: Every Kind", None), *map(kind_item, MENU_LABELS, PuzzleKind)),
            Command(
                "rush.progress", "Pro&gress…", lambda: self.shell.open(results.ProgressDialog(self.progress))
            ),
            SEPARATOR,
            *offered(self.shell, "rush"),
        )

    # A run.

    def start(self, drill: PuzzleKind | None, *, calm: bool) -> None:
        self.discard()
        self.run = Run(drill, calm=calm)
        self.clock = Clock(0, {Hold.NOT_STARTED, Hold.OVER})
        self.task: Task | None = None  # the one that awaits its answer
        self.ended = False
        self._history = History(self.services.database, self.run.kind)
        due = filter(self.progress.is_due, self.progress.waiting(drill.value if drill else None))
        self._supply = Supply(self.services, drill, [*due] if calm else [])
        self._puzzle: Puzzle | None = None  # what the answer counts for, unless it has been explained
        self._next_at: int | None = 0  # when the next position or the results are due, if by themselves
        self._shown_at = self._second = self._misses_shown = 0
        self._last_move: Move | None = None
        self._answer_is_drawn = True
        self.strip.last_answer.opened = None
        self.strip.follow(self.run)
        self.show_board(Board(_BLANK))
        self.say("Setting a puzzle…")
        self._supply.fill()

    def make(self, move: Move) -> None:
        task, now, run = self.task, self.services.now, self.run
        in_time = now - self._shown_at >= TOO_SOON_MS and not run.is_over(self.clock.read(now))
        if self.paused:
            self._pause()
        elif task and move.action in MARKING_ACTIONS:
            self.shell.play_sound(sound_of(self.board.play(move)))
            self.animate(move)
        elif task and in_time and self.board.targets(move):
            self._answer(task, move)

    def update(self) -> bool:
        now, before, self._second = self.services.now, self._second, self.seconds()
        if self.ended and self._next_is_due:
            self._show_results()
            return True
        if self.task and self.run.is_over(self.clock.read(now)):
            self._end()
            return True
        if self._next_is_due and self._answer_is_drawn and self._supply.ready:
            self._set(*self._supply.ready.popleft())
            return True
        if self.run.counts_down and self._second == before - 1 and self._second < LAST_SECONDS:
            self.shell.play_sound("tick")
        return self._second != before

    def after_frame(self) -> None:
        super().after_frame()
        self._answer_is_drawn = True
        if self.task:
            self._supply.fill()

    def idle_ms(self, longest: int) -> int:
        if self._next_at is not None and not self.paused and (self.ended or self._supply.ready):
            return max(self._next_at - self.services.now, 0)
        return 1000 - self.clock.read(self.services.now) % 1000 if self.clock.running else longest

    def leave(self) -> None:
        self._next_at = None

    def discard(self) -> None:
        self._slides.dismiss()
        self._supply.cancel()

    @property
    def awaits_return(self) -> bool:
        return self.ended

    @property
    def _next_is_due(self) -> bool:
        return self._next_at is not None and self.services.now >= self._next_at and not self.paused

    def _again(self) -> None:
        self._start_kind(self.run.drill)

    def _start_kind(self, drill: PuzzleKind | None) -> None:
        if self._may_leave():
            self.start(drill, calm=self.run.calm)

    def _switch_clock(self) -> None:
        if self._may_leave():
            save_setting(self.services.database, CALM, not self.run.calm)
            self.start(self.run.drill, calm=not self.run.calm)

    def _close(self) -> None:
        if self._may_leave():
            self.shell.screens.close()

    def _may_leave(self) -> bool:
        """A run under way is first paused, since the key may have been a slip, and then ended."""
        if not self._under_way():
            return True
        was_paused = self.paused
        self._pause()
        if was_paused:
            self._end()
            self._show_results()
        return False

    def _go_on(self) -> None:
        if self.ended:
            self._again()
        else:
            self._next_at = 0

    def _set(self, task: Task, puzzle: Puzzle) -> None:
        self.task, self._puzzle, self._next_at, self._shown_at = task, puzzle, None, self.services.now
        self._slides.dismiss()
        self.let_go()
        self.show_board(Board.showing(task.position))
        self.board.lay(task.layout)
        if self._last_move:
            self._ripple_from(self._last_move)
        self.clock.hold(Hold.OVER, False, self.services.now)
        run, links = self.run, [Link("Show me (H)", "rush.explain")] * self.run.calm
        remark = "From your own play" if task.own else results.TITLES.get(task.kind, "")
        if not run.answers:
            remark = results.introduction(run)
            links.append(Link("With the clock (K)" if run.calm else "Without the clock (K)", "rush.calm"))
        self.say(with_task(remark, TASK), links)

    def _ripple_from(self, move: Move) -> None:
        """The new position arrives as an opening that spreads from the last answer."""
        if self.settings.animated:
            whole = slice(0, None)
            self.effects.note(move, Seen(whole, whole, Board(self.board.rules).tiles), False)

    def _answer(self, task: Task, move: Move) -> None:
        now, run, squares = self.services.now, self.run, self.board.targets(move)
        self.clock.hold(Hold.OVER, True, now)
        self.clock.hold(Hold.NOT_STARTED, run.calm, now)
        self.task, self._next_at, self._last_move, self._answer_is_drawn = None, now, move, False
        sound, right = sound_of(self.board.play(move)), task.accepts(squares)
        self.animate(move)
        if self._puzzle:
            run.answer(task, squares, self.clock.read(now))
            self.progress.answer(self._puzzle, right)
            self._history.save(run)
        self.strip.last_answer.opened = self.board.tiles, squares[0]
        self.strip.follow(run)
        if not right:
            self._show_miss(task, squares, sound)
        elif not run.is_over(self.clock.read(now)):
            self.shell.play_sound("win" if run.earned_bonus else sound)
        if run.is_over(self.clock.read(now)):
            self._end(missed=not right)

    def _show_miss(self, task: Task, squares: list[Square], sound: str) -> None:
        self.shell.play_sound(sound if self.board.over else "lose")
        text = "That was a mine." if self.board.over else "That was a guess, though a lucky one."
        marks = Highlights(safe=squares_of(task.safe & self.board.position().covered), noted=squares)
        why = [Link("Why? (H)", "rush.explain")] if self._puzzle else []  # or it has just been explained
        self.say(text, [NEXT, *why] if self.run.calm else [], marks, warning=True)
        self._next_at = None if self.run.calm else self.services.now + MISS_MS

    def _end(self, *, missed: bool = False) -> None:
        """A last answer that was `missed` stays in view, with what was said of it."""
        last = self.messages.message
        self.discard()
        self.clock.hold(Hold.OVER, True, self.services.now)
        self.task, self.ended, self._next_at = None, True, self.services.now + MISS_MS
        headline, text = results.card(self.run, self._history)
        links = [AGAIN, *[Link("Misses (M)", "rush.miss")] * bool(self.run.misses), RESULTS]
        text, marks = (f"{last.text}\n{text}", last.highlights) if missed else (text, Highlights())
        self.say(text, links, marks, headline=headline)
        if headline.tone == "record" or not missed:
            self.shell.play_sound("record" if headline.tone == "record" else "win")

    def _show_results(self) -> None:
        self._next_at = None
        self.shell.open(results.ResultsDialog(self.run, self._history, self.shell.request))

    # Explanations.

    def _can_explain(self) -> bool:
        return self.ended or (self.run.calm and not self.paused)

    def _explain(self) -> None:
        if self._slides.pending or self._slides.advance():
            return
        if self.task:
            self._puzzle = None
            self._slides.hint(self.task.position, self.input.cursor)
        elif self.ended and self.run.misses:
            self._next_miss()
        elif self.run.misses:
            self._explain_miss(-1, [NEXT])

    def _next_miss(self) -> None:
        onward = [Link("Next miss (M)", "rush.miss")] * (len(self.run.misses) > 1)
        self._explain_miss(self._misses_shown % len(self.run.misses), [*onward, AGAIN])
        self._misses_shown, self._next_at = self._misses_shown + 1, None

    def _explain_miss(self, index: int, links: list[Link]) -> None:
        miss = self.run.misses[index]
        chapter = Link(miss.task.topic.link_text, miss.task.topic.command)
        self.show_board(Board.showing(miss.task.position))
        self._slides.ask(partial(results.miss_slides, miss), [chapter, *links])

    # Pausing.

    @property
    def paused(self) -> bool:
        return Hold.PLAYER in self.clock.holds

    @property
    def hidden(self) -> bool:
        """Whenever the clock would otherwise run."""
        away = self.clock.holds & {Hold.MINIMIZED, Hold.ELSEWHERE}
        return self.paused or (bool(away) and self._under_way() and not self.run.calm)

    def follow_visibility(self, *, in_front: bool, minimized: bool, slept: bool) -> None:
        super().follow_visibility(in_front=in_front, minimized=minimized, slept=slept)
        self.clock.hold(Hold.ELSEWHERE, not in_front, self.services.now)
        self.clock.hold(Hold.MINIMIZED, minimized, self.services.now)
        if slept and self._under_way() and not self.paused:
            self._pause()
        self._pause_button.enabled = self._under_way()
        self._pause_button.name = "Go On" if self.paused else "Pause"

    def handle(self, event: Input) -> bool:
        if self.paused and event.kind is InputKind.PRESS and self.camera.view.collidepoint(event.pos):
            self._pause()
        elif event.key in ("Escape", *NEW_GAME_KEYS) and self._under_way():
            self._may_leave()
        elif event.key == "F2":  # which the hand knows as "again"
            self._again()
        else:
            return super().handle(event)
        return True

    def _under_way(self) -> bool:
        return bool(self.run.answers) and not self.ended

    def _pause(self) -> None:
        self.let_go()
        self.clock.hold(Hold.PLAYER, not self.paused, self.services.now)
        if self.paused:
            self._before_pause = self.messages.message
            self.say(
                "The run is paused.", [Link("Go on (P)", "rush.pause"), Link("End it (Esc)", "rush.close")]
            )
        else:
            self.messages.message = self._before_pause

    # Showing it.

    @property
    def shape(self) -> tuple[int, int]:
        """So that the window stays as it is for a stored puzzle of another size."""
        return _BLANK.shape

    def seconds(self) -> int:
        used_ms = self.clock.read(self.services.now)
        if self.run.counts_down:
            return max(-((used_ms - self.run.allowed_ms) // 1000), 0)
        return used_ms // 1000

    def strip_state(self) -> object:
        return self.strip.state, self.hidden, self.paused
