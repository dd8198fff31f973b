"""The game itself: starting one, making its moves, and pausing it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pygame

from ..core.board import Effect, Outcome
from ..core.clock import Hold
from ..core.errors import GameError
from ..core.moves import Action, Move
from ..core.record import Origin, Record
from ..core.rules import Grade, is_custom_size
from ..core.session import Session
from ..core.text import listed, sentences, tr, tr_in
from ..core.track import Pointer
from ..lazy import at_first_use
from ..shell.background import SMALL_RECORD, in_background
from ..shell.board_screen import BoardScreen
from ..shell.feature import Feature
from ..shell.figures import running_figures
from ..shell.figures_panel import FiguresPanel
from ..shell.shell import Shell
from ..storage.one_game.games import StoredGame, is_left_behind, require_saved, stored_size, waiting_games
from ..storage.one_game.saved_game import SavedGame, load_session, take_up
from ..ui.board.board_view import BoardPicture
from ..ui.system.audio import sound_of
from ..ui.system.input import Input, InputKind
from ..ui.theme import Theme
from .aids import Aids
from .dealer import Dealer
from .ending import STILL_COUNTS, Ending
from .occasion import Companion, Occasion
from .strip import UNRANKS, Strip, StripState
from .today import Today

with at_first_use():
    from . import best_times

GRADE_NOTES = {
    None: "",
    Grade.GENTLE: Grade.GENTLE.label,
    Grade.STANDARD: tr("No guess"),
    Grade.HARD: Grade.HARD.label,
}
UNRANKED = {grade: listed((note, tr("Unranked"))) for grade, note in GRADE_NOTES.items()}
REFUSAL_STEPS = 24  # how long the counter shows dashes after a flag too many


class PlayScreen(BoardScreen):
    name = tr("Game")
    shows_results = True

    def __init__(self, shell: Shell) -> None:
        self.strip = Strip(shell.request, self.set_flag_mode)
        super().__init__(shell, self.strip, face_command="new")
        self.figures_panel = FiguresPanel()
        self._today = Today(self.services, self.messages)
        self._refusal_steps = self._second = 0
        self._just_woken = False
        first = Record(self.settings.rules(self.settings.board), player=self.settings.name)
        self._show(SavedGame(self.services.database, self.services.locks, Session(first)))

    @property
    def now(self) -> int:
        return self.services.now

    # Starting a game.

    @property
    def size(self) -> tuple[int, int, int]:
        """That of the next game: this one's, unless it is a rival's, or from a file and too small to deal."""
        size = self.board.rules.size
        return size if is_custom_size(size) and not self.session.record.rival else self.settings.board

    @property
    def occasion(self) -> Occasion | None:
        if self.session.record.origin is Origin.DEALT:  # so that the classic game loads no feature
            return None
        found = (each.occasion(self.session) for each in self.services.features if each.occasion)
        return next(filter(None, found), None)

    def come_forward(self) -> "PlayScreen":
        self.shell.screens.show(self)
        return self

    def resume_latest(self) -> None:
        """The latest that waits, can be read and is in no other window, unless it was left long ago."""
        database = self.services.database
        for game_id in waiting_games(database):
            if is_left_behind(database, game_id):
                return
            with suppress(GameError):
                self.take_up(game_id, self.resume)
                return

    def go_on_with(self, game_id: int) -> None:
        self.take_up(game_id, lambda saved: self.come_forward().resume(saved))

    def take_up(self, game_id: int, then: Callable[[SavedGame], None]) -> None:
        """Load a stored game, in the background if it is long."""
        services, database = self.services, self.services.database

        def finish(loaded: tuple[StoredGame, Session]) -> None:
            then(take_up(database, services.locks, game_id, self.now, loaded))

        if game_id == self.saved.id:
            then(self.saved)
            return
        services.locks.require(game_id)
        require_saved(database, game_id)
        short = stored_size(database, game_id) <= SMALL_RECORD
        in_background(
            self.shell,
            tr_in("work under way", "Resuming"),
            partial(load_session, database, game_id),
            finish,
            may_be_short=short,
        )

    def new_game(
        self, size: tuple[int, int, int] | None = None, seed: int | None = None, text: str = ""
    ) -> None:
        """Give up the game and start another, of the same size unless one is given, and say the `text`."""

        def start() -> None:
            if size:
                self.settings.change("board", size)
            rules = self.settings.rules(size or self.size)
            record = Record(rules, Origin.DEALT if seed is None else Origin.SEEDED)
            self.begin(Session(record), abandon=True, seed=seed)
            self.say(text)

        self.ask_before_giving_up(start)

    def begin(self, session: Session, *, abandon: bool, seed: int | None = None) -> None:
        """Play a game that has not been played. The game so far is given up, or else left waiting."""
        record, limited = session.record, session.record.rules.flag_limit and self.settings.flag_limit
        record.rules = session.board.rules = replace(record.rules, flag_limit=limited)
        record.player = self.settings.name
        saved = SavedGame(self.services.database, self.services.locks, session, seed=seed)
        if record.rules.shape == self.shape:
            saved.scroll = self.camera.corner
        self._replace(saved, abandon=abandon, seed=seed)
        self.form.focus = self.input
        if record.entries:
            self._move_cursor(record.entries[-1].move)
        else:  # the first thing to do is to open a square
            self._set_mode(flagging=False)

    def resume(self, saved: SavedGame) -> None:
        if saved is self.saved:
            return
        self._replace(saved, abandon=False)
        cut_short = [tr("The game was cut short, so it is unranked.")] * self.session.interrupted
        usual = sentences(tr("Your unfinished game is back."), *cut_short, tr("F2 starts a new one."))
        self.say(self.occasion.welcome if self.occasion else usual)

    def adopt_rules(self) -> bool:
        """Changed rules wait for the next game, which this one is until a move is made. Return if it was."""
        record = self.session.record
        untouched = record.layout is None and not self.board.counts.flags and not self.dealer.question.pending
        untouched &= not self.dealer.preset
        if untouched:
            record.rules = self.board.rules = self.settings.rules(record.rules.size)
        return untouched

    def discard(self) -> None:
        """A game at stake waits in any case, since nobody was asked."""
        at_stake = self.occasion and self.occasion.before_giving_up
        self._put_away(abandon=not (self.settings.resume or at_stake))

    def _put_away(self, *, abandon: bool) -> None:
        self.let_go()
        self._dismiss_helpers()
        self.ending.dismiss()
        self.saved.put_away(self.now, abandoned=abandon)

    def _replace(self, saved: SavedGame, *, abandon: bool, seed: int | None = None) -> None:
        record = self.session.record
        # A board that was only looked at, or never dealt, would hide a real game at the next start.
        self._put_away(abandon=abandon or len(record.entries) == record.given or record.layout is None)
        self._show(saved, seed)

    def _show(self, saved: SavedGame, seed: int | None = None) -> None:
        self.saved, self.session = saved, (session := saved.session)
        self.aids = Aids(session, self.services.jobs, self.say)
        self.dealer = Dealer(session, self.services.jobs, self.say, seed, failed=self.aids.stop_playing)
        self.ending = Ending(session, saved.id, self.services, self.messages)
        features = () if session.record.origin is Origin.DEALT else self.services.features
        found = (
            each.companion(session, self.say, self.shell.play_sound) for each in features if each.companion
        )
        self.companion: Companion = next(filter(None, found), Companion())
        self.bands.above.children = list(self.companion.bars)
        self.show_board(session.board, saved.scroll)

    # Asking first. A game can be spoiled in two ways: by giving it up, and by an aid.

    def ask_before_giving_up(self, action: Callable[[], None]) -> None:
        occasion = self.occasion
        self.shell.confirm(
            occasion.before_giving_up if occasion and self.session.started else "", tr("Give Up"), action
        )

    def ask_before_aid(
        self, verb: str, action: Callable[[], None], if_ranked: str = "", *, lasting: bool = False
    ) -> None:
        """In a ranked game it asks only with a question `if_ranked`, for what does not look like an aid.

        Before the first click there is nothing to give away, except by an aid that is `lasting`.
        """
        session, occasion = self.session, self.occasion
        if occasion and (session.started or lasting):
            self.shell.confirm(occasion.before_aid, verb, action)
        else:
            self.shell.confirm(if_ranked if session.ranked and session.under_way else "", verb, action)

    # Playing it.

    def make(self, move: Move) -> None:
        """Every move comes through here, from the player or from a helper."""
        if not self.dealer.prepare(move := self.dealer.redirect(move), self.services.random):
            return
        self.pause(False)
        undecided, by_coach = self.session.result is Outcome.UNFINISHED, self.aids.playing
        effect = self.session.play(move, self.now)
        if effect is Effect.REFUSED:
            self._refusal_steps = REFUSAL_STEPS
            self.warn(tr("No flags are left. Take one back before you place another."))
        if effect in (Effect.REFUSED, Effect.NOTHING):
            self.animate(move)
            return
        self.say("")
        self.ending.dismiss()
        self.aids.follow()
        if self.board.over:
            self.ending.report(decisive=undecided, by_coach=by_coach, compared=not self.occasion)
        self.animate(move, best_time=self.ending.is_best_time)
        if self.settings.sound:
            sound = "flag" if move.action is Action.UNDO else sound_of(self.session.last_change)
            self.shell.play_sound("record" if self.ending.is_best_time else sound)
        if self.ending.asks_name and not self.messages.has_cards:  # as in the original
            self.ask_name()

    def ask_name(self, done: Callable[[], None] | None = None, question: str = "") -> None:
        sign = partial(self.saved.sign, now=self.now) if self.ending.is_best_time else None
        self.shell.open(best_times.NameDialog(self.settings, sign, done or self.ending.restate, question))

    def tell(self, text: str) -> None:
        (self.ending.tell if self.messages.message.headline else self.say)(text)

    def point(self, kind: Pointer, x: int, y: int) -> None:
        self.session.point(kind, x, y, self.now)

    def undo(self) -> None:
        self.aids.stop_playing()
        self.make(Move(Action.UNDO))
        if self.session.result is not Outcome.UNFINISHED:
            self.say(sentences(tr("The move is taken back, so play on."), STILL_COUNTS[self.session.result]))

    def hint(self, *, afresh: bool = False) -> None:
        self.pause(False)
        self.aids.hint(self.input.cursor, self.now, afresh=afresh)

    def toggle_odds(self) -> None:
        self.pause(self.paused and self.aids.shows_odds)
        self.aids.toggle_odds(self.now)

    def toggle_playing(self) -> None:
        self.pause(self.paused and self.aids.playing)
        self.aids.toggle_playing(self.now)

    def set_flag_mode(self, flagging: bool) -> None:
        self._set_mode(flagging=flagging)
        if not self.bands.shows_strip:  # which would show it
            self.say(tr("A click now flags. M switches back.") if flagging else "")

    def _set_mode(self, *, flagging: bool) -> None:
        self.strip.mode.value = self.input.gestures.flag_mode = flagging

    def handle(self, event: Input) -> bool:
        on_board = event.kind is InputKind.PRESS and self.camera.view.collidepoint(event.pos)
        playing_key = event.key in ("Enter", "Space", "F") and self.form.focus is self.input
        if on_board or playing_key:
            self.aids.stop_playing()
            # The second half of a double-click that ends a pause must not open a square unseen.
            waking, self._just_woken = self.paused or (event.double and self._just_woken), self.paused
            if waking:
                self.pause(False)
                return True
        if event.key == "Escape":
            self._dismiss_helpers()
            self.effects.stop()
            self.say("")
            self.ending.restate()
            return True
        blind = self.paused and event.kind is InputKind.PRESS and not self.form.held
        used = super().handle(event)
        if blind:  # only the face, the switch and the scrollbars work; a drag onto the board must not play
            self.let_go()
        return used

    def _dismiss_helpers(self) -> None:
        self.dealer.question.cancel()
        self.aids.dismiss()

    def _move_cursor(self, move: Move) -> None:
        if move.square:
            self.input.cursor = move.square
            self.camera.reveal([move.square])

    # Time.

    @property
    def paused(self) -> bool:
        return Hold.PLAYER in self.session.clock.holds

    @property
    def hidden(self) -> bool:
        return self.session.hidden

    @property
    def plays_by_itself(self) -> bool:
        return self.aids.playing

    def pause(self, paused: bool) -> None:
        if paused:
            self.let_go()
        elif self.paused:
            self.say("")
        self.session.clock.hold(Hold.PLAYER, paused, self.now)

    def follow_visibility(self, *, in_front: bool, minimized: bool, slept: bool) -> None:
        super().follow_visibility(in_front=in_front, minimized=minimized, slept=slept)
        self.session.clock.hold(Hold.ELSEWHERE, not in_front, self.now)
        self.session.clock.hold(Hold.MINIMIZED, minimized, self.now)
        if slept and self.session.under_way:
            self.pause(True)

    @property
    def moving(self) -> bool:
        return super().moving or self._refusal_steps > 0 or (self.aids.moving and not self.hidden)

    def step(self) -> None:
        super().step()
        self._refusal_steps = max(self._refusal_steps - 1, 0)
        if not self.hidden and (move := self.aids.step(self.input.cursor)):
            self._move_cursor(move)
            self.make(move)

    @property
    def busy(self) -> bool:
        return self.ending.busy

    def update(self) -> bool:
        """Make the move that waited for its deal, and do what the passing time calls for."""
        if move := self.dealer.take_move():
            self.make(move)
        self.ending.update()
        clock, before, self._second = self.session.clock, self._second, self.seconds()
        if self._second == before + 1 and clock.running:
            self.shell.play_sound("tick")
        if self._second != before and clock.running and self.parts_shown()[1] and self.messages.empty:
            self.aids.offer_hint_if_stuck(clock.read(self.now), self.services.database)
        # The first frame does not wait for the tiles, and a notice needs their room.
        fresh = not (self.session.started or self.board.over or self.messages.message.highlights.squares)
        room = self.is_drawn and self.parts_shown()[1] and not self.shell.notice.text
        tiles_changed = self._today.follow(self.board.rules, self.saved.id, shown=fresh and room)
        return self.companion.update(self.now) or tiles_changed or bool(move) or self._second != before

    @property
    def cover(self) -> str:
        return self.companion.cover

    def after_frame(self) -> None:
        super().after_frame()
        self.saved.save_if_due(self.now)

    def save(self) -> None:
        self.saved.save_if_changed(self.now)

    def idle_ms(self, longest: int) -> int:
        clock, due = self.session.clock, self.saved.due_in(self.now)
        next_second = 1000 - clock.read(self.now) % 1000 if clock.running else longest
        tiles = self._today.idle_ms if self.shell.screens.current is self else None
        waits = next_second, longest, due, tiles, self.companion.idle_ms(self.now)
        return min(each for each in waits if each is not None)

    # Showing it.

    def seconds(self) -> int:
        return self.session.clock.read(self.now) // 1000

    def counter(self) -> str:
        return "-" * self.area.counter_digits if self._refusal_steps else super().counter()

    def picture(self) -> BoardPicture:
        tiles = self.board.tiles if self.ending.tiles_shown is None else self.ending.tiles_shown
        return super().picture()._replace(tiles=tiles, odds=self.aids.odds)

    def strip_state(self) -> object:
        return self.strip.state, self.hidden, self.paused, self.cover, self.figures_panel.scroller.state

    def panel(self) -> FiguresPanel | None:
        return self.figures_panel if self.settings.figures else None

    def parts_shown(self) -> tuple[bool, bool]:
        settings = self.settings
        return settings.strip and not settings.just_xp, settings.message_area and not settings.just_xp

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        session, settings = self.session, self.settings
        if self.strip.mode.visible and not self.parts_shown()[0]:
            self._set_mode(flagging=False)  # or clicks would flag for no reason in sight
        able = not self.board.over, session.timeline.can_undo
        self.strip.show(
            StripState(self.board.rules.level, settings.no_guess, *able, self._status(), settings.sound)
        )
        if settings.figures and self.board.over:
            self.figures_panel.figures = self.ending.figures()
        elif settings.figures:  # in whole seconds, which wake the loop anyway
            self.figures_panel.figures = running_figures(self.seconds(), session.timeline.tally.clicks())
        super().arrange(theme, rect, window, beside_menus)
        self.saved.scroll = self.camera.corner

    def _status(self) -> str:
        if occasion := self.occasion:
            return occasion.label
        if self.session.ranked:
            return UNRANKS
        return UNRANKED[self.board.rules.grade]

    def draw_changes(self, surface: pygame.Surface) -> list[pygame.Rect] | None:
        parts = super().draw_changes(surface)
        if parts is not None and self.settings.figures:
            parts += self.figures_panel.draw_changes(surface)
        return None if parts is None else parts + self.companion.draw_changes(surface)


def the_game(shell: Shell) -> PlayScreen:
    assert isinstance(shell.screens.home, PlayScreen)
    return shell.screens.home


def begin_opened(shell: Shell, session: Session) -> None:
    """Play a board from a file. The game that was on the board can be continued later."""
    the_game(shell).come_forward().begin(session, abandon=False)


CLASSIC = Feature("play", shows={"board": begin_opened})
