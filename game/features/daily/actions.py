"""Playing a daily board, and passing its result on."""

from datetime import date

from ...core.errors import GameError
from ...core.highlights import Highlights
from ...core.record import Origin, Record
from ...core.rules import Grade, Level, Rules
from ...core.session import Session
from ...play.resuming import take_up_in_time
from ...shell.background import Background
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...storage.one_game.first_tries import DayResult, FirstTry, run_of_days
from ...storage.one_game.saved_game import SavedGame
from ...ui.system.clipboard import copy_text
from ...ui.widgets.message_area import Link
from .boards import daily_board
from .calendar import CalendarDialog
from .tries import first_tries
from .wording import describe, result_line

_FIRST = (
    "Daily {level}, {day}. It needs no guess, and your first try counts. "
    "A click opens the star and starts the clock."
)
_AGAIN = "Daily {level}, {day}. Your first try stands: {result} A click opens the star."


class DailyCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens, self._play = shell, services, screens, screens.play

    def play_today(self) -> None:
        self.play(date.today(), self._level)

    def open_calendar(self) -> None:
        self._play.save_if_changed()
        day = self._play.session.record.day or date.today()
        self._shell.open(CalendarDialog(self._services.database, date.today, day, self._level, self.play))

    def copy_result(self) -> None:
        """That of the daily board on the screen, or else of today's."""
        tries, day = self._tries(self._level), self._play.session.record.day or date.today()
        if day not in tries or tries[day].result is DayResult.UNFINISHED:
            raise GameError("There is no result to copy until you have finished the daily board.")
        copy_text(line := result_line(day, self._level, tries[day], run_of_days(tries, day)))
        self._screens.current.tell(f"Copied: {line}")

    def play(self, day: date, level: Level) -> None:
        """A first try that is still waiting goes on. Any other game so far waits."""

        def resume(saved: SavedGame) -> None:
            self._screens.show_game().resume(saved)

        tried = self._tries(level).get(day)
        if not tried or tried.result is not DayResult.UNFINISHED:
            self._begin(day, level, tried)
        elif tried.game_id == self._play.saved.id:
            self._screens.show_game()
        else:
            take_up_in_time(
                Background(self._shell, self._services.worker), self._services, tried.game_id, resume
            )

    @property
    def _level(self) -> Level:
        return self._play.board.rules.level or Level.BEGINNER

    def _tries(self, level: Level) -> dict[date, FirstTry]:
        self._play.save_if_changed()
        return first_tries(self._services.database, level)

    def _begin(self, day: date, level: Level, tried: FirstTry | None) -> None:
        """It stays covered until a click, or its opening could be studied with the clock stopped."""
        play, (layout, start) = self._screens.show_game(), daily_board(day, level)
        origin = Origin.RETRY if tried else Origin.DAILY
        record = Record(Rules(*level.value, grade=Grade.STANDARD), origin, day=day)
        play.begin(Session(record), abandon=False)
        play.dealer.preset = layout, start
        play.input.cursor = start
        text = (_AGAIN if tried else _FIRST).format(
            level=level.title, day=day.isoformat(), result=describe(tried)
        )
        play.say(text, [Link("Calendar", "calendar")], Highlights(best=[start]))
