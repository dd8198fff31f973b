"""The words for a review's moves, and for the parts of a game's time."""

from ...coach.review import Judged, MoveKind
from ...coach.time_split import Part, Stretch
from ...coach.wording import percent
from ...core.text import sentences, tr
from ...core.times import seconds_text

NAMES = {
    Part.STEADY: tr("Steady play"),
    Part.PAUSES: tr("Pauses before easy moves"),
    Part.REASONING: tr("Harder reasoning"),
    Part.GUESSES: tr("Guesses"),
    Part.TRIPS: tr("Long trips"),
    Part.UNUSED_FLAGS: tr("Flags never used"),
    Part.EMPTY_CLICKS: tr("Empty clicks"),
}
_MOVES = {
    MoveKind.BLUNDER: tr("Opened a certain mine"),
    MoveKind.NEEDLESS: tr("Needless guess"),
    MoveKind.FORCED: tr("Forced guess"),
}
_TOTALS = {
    # Translators: here and below, {time} and {pace} are like "1.5 s", and {share} is a percentage.
    Part.STEADY: tr("{time} ({share}) was steady play, at your pace of {pace} a click."),
    Part.PAUSES: tr("{time} ({share}) went on pauses before moves that single numbers showed to be safe."),
    Part.REASONING: tr("{time} ({share}) went on finding moves that took two numbers or more."),
    Part.GUESSES: tr("{time} ({share}) went on choosing moves that were not certainly safe."),
    Part.TRIPS: tr("{time} ({share}) went on long trips across the board."),
    Part.UNUSED_FLAGS: tr("{time} ({share}) went on flags that no chord used."),
    Part.EMPTY_CLICKS: tr("{time} ({share}) went on clicks that changed nothing."),
}
_STRETCHES = {
    # Translators: here and below, both blanks are like "1.5 s". {start} is a moment of the game.
    Part.STEADY: tr("From {start}: {time} of steady play."),
    Part.PAUSES: tr("From {start}: a pause of {time}, with an easy move to be made."),
    Part.REASONING: tr("From {start}: {time} of harder reasoning."),
    Part.GUESSES: tr("From {start}: {time} to choose a guess."),
    Part.TRIPS: tr("From {start}: a trip of {time} across the board."),
    Part.UNUSED_FLAGS: tr("From {start}: {time} on a mark that no chord used."),
    Part.EMPTY_CLICKS: tr("From {start}: {time} on a click that changed nothing."),
}


def duration(time_ms: int) -> str:
    """With fewer decimals as it grows, so that a column of them stays narrow."""
    form = ".2f" if time_ms < 9995 else ".1f" if time_ms < 999_950 else ".0f"
    return seconds_text(time_ms / 1000, form)


def part_total(part: Part, spent_ms: int, game_ms: int, pace_ms: int) -> str:
    share = percent(spent_ms / game_ms if game_ms else 0)
    total = _TOTALS[part].fill(time=duration(spent_ms), share=share, pace=duration(pace_ms))
    return sentences(total, tr("The board shows the seconds, square by square.") if spent_ms else "")


def stretch_line(stretch: Stretch) -> str:
    line = _STRETCHES[stretch.part].fill(start=duration(stretch.start_ms), time=duration(stretch.length_ms))
    return sentences(line, tr("It led to the outlined square.") if stretch.square else "")


def stretch_cells(stretches: list[Stretch], row: int) -> tuple[str, str]:
    return duration(stretches[row].length_ms), duration(stretches[row].start_ms)


def move_cells(move: Judged) -> tuple[str, str, str]:
    """When it was made, what it was, and its risk."""
    what = _MOVES.get(move.kind) or tr("Thought for {thought:.1f} s", thought=move.thought_ms / 1000)
    if move.wins and move.wins.given_up:
        # Translators: the blank is the chance of winning that a better guess would have added.
        what = tr("Forced guess, cost {share}", share=percent(move.wins.given_up))
    elif move.fatal and move.kind is MoveKind.UNKNOWN:
        what = tr("Hit a mine")
    return seconds_text(move.time_ms / 1000), what, percent(move.chance) if move.chance else ""
