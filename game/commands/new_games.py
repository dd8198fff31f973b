"""The ways to start a game, other than a plain deal."""

from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.rules import Grade
from ..core.session import Session
from ..screens.play.screen import PlayScreen

_GRADE_NEWS = {
    None: "Boards may need a guess.",
    Grade.GENTLE: "Gentle boards need no guess: one number at a time solves them.",
    Grade.STANDARD: "Standard boards need no guess: one or two numbers at a time solve them.",
    Grade.HARD: "Hard boards need no guess, but take three or more numbers at once, or the mine count.",
}
_FROM_NEXT_GAME = "This starts with the next game."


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


def choose_grade(play: PlayScreen, grade: Grade | None) -> None:
    play.settings.change("no_guess", grade)
    play.say(_GRADE_NEWS[grade] if play.adopt_rules() else f"{_GRADE_NEWS[grade]} {_FROM_NEXT_GAME}")
