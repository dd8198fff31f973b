"""The ways to start a game, other than a plain deal."""

from dataclasses import replace
from datetime import date

from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.record import Origin, Record
from ..core.rules import Grade, Level
from ..core.session import Session
from ..dealing.daily import daily_board
from ..screens.play.screen import PlayScreen

_NO_GUESS = {
    (True, True): "Boards need no guess.",
    (True, False): "Boards need no guess, from the next game.",
    (False, True): "Boards may need a guess.",
    (False, False): "Boards may need a guess, from the next game.",
}


def play_daily(play: PlayScreen, day: date) -> None:
    level = play.board.rules.level or Level.BEGINNER
    record = Record.of_layout(*daily_board(day, level), Origin.DAILY)
    record.rules = replace(record.rules, grade=Grade.STANDARD)
    play.begin(Session(record), abandon=False)
    play.say(f"The daily {level.title} board for {day:%Y-%m-%d}. It needs no guess.")


def retry(play: PlayScreen) -> None:
    record = play.session.record
    start, given_start = play.session.timeline.start_square, record.given == 1
    again = record.restarted([Move(Action.REVEAL, start)] if start and given_start else [])
    play.begin(Session(again), abandon=True)
    if start and not given_start:
        play.input.cursor = start
        play.say("The same board again. You began at the marked square.", (), Highlights(noted=[start]))


def play_on(play: PlayScreen, session: Session) -> None:
    play.begin(session, abandon=False)
    play.say("Play on from here. The game is unranked.")


def toggle_no_guess(play: PlayScreen) -> None:
    play.settings.change("no_guess", None if play.settings.no_guess else Grade.STANDARD)
    play.say(_NO_GUESS[bool(play.settings.no_guess), play.adopt_rules()])
