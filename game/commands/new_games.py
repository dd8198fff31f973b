"""The ways to start a game, other than a plain deal."""

from ..core.highlights import Highlights
from ..core.moves import Action, Move
from ..core.rules import Grade
from ..core.session import Session
from ..screens.play.screen import PlayScreen

_NO_GUESS = {
    (True, True): "Boards need no guess.",
    (True, False): "Boards need no guess, from the next game.",
    (False, True): "Boards may need a guess.",
    (False, False): "Boards may need a guess, from the next game.",
}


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
