"""The words for a review's moves, and for the parts of a game's time."""

from ...coach.review import Judged, MoveKind
from ...coach.time_split import Part, Stretch
from ...coach.wording import percent
from ...core.plural import fill

NAMES = {
    Part.STEADY: "Steady play",
    Part.PAUSES: "Pauses before easy moves",
    Part.REASONING: "Harder reasoning",
    Part.GUESSES: "Guesses",
    Part.TRIPS: "Long trips",
    Part.UNUSED_FLAGS: "Flags never used",
    Part.EMPTY_CLICKS: "Empty clicks",
}
_MOVES = {
    MoveKind.BLUNDER: "Opened a certain mine",
    MoveKind.NEEDLESS: "Needless guess",
    MoveKind.FORCED: "Forced guess",
    MoveKind.SAFE: "Thought for {thought:.1f} s",
    MoveKind.UNKNOWN: "Thought for {thought:.1f} s",
}
_TOTALS = {
    Part.STEADY: "{time} ({share}) was steady play, at your pace of {pace} a click.",
    Part.PAUSES: "{time} ({share}) went on pauses before moves that single numbers showed to be safe.",
    Part.REASONING: "{time} ({share}) went on finding moves that took two numbers or more.",
    Part.GUESSES: "{time} ({share}) went on choosing moves that were not certainly safe.",
    Part.TRIPS: "{time} ({share}) went on long trips across the board.",
    Part.UNUSED_FLAGS: "{time} ({share}) went on flags that no chord used.",
    Part.EMPTY_CLICKS: "{time} ({share}) went on clicks that changed nothing.",
}
_STRETCHES = {
    Part.STEADY: "From {start}: {time} of steady play.",
    Part.PAUSES: "From {start}: a pause of {time}, with an easy move to be made.",
    Part.REASONING: "From {start}: {time} of harder reasoning.",
    Part.GUESSES: "From {start}: {time} to choose a guess.",
    Part.TRIPS: "From {start}: a trip of {time} across the board.",
    Part.UNUSED_FLAGS: "From {start}: {time} on a mark that no chord used.",
    Part.EMPTY_CLICKS: "From {start}: {time} on a click that changed nothing.",
}


def duration(time_ms: int) -> str:
    """With fewer decimals as it grows, so that a column of them stays narrow."""
    form = ".2f" if time_ms < 9995 else ".1f" if time_ms < 999_950 else ".0f"
    return fill("{seconds}\u00a0s", seconds=format(time_ms / 1000, form))


def part_total(part: Part, spent_ms: int, game_ms: int, pace_ms: int) -> str:
    sentences = [_TOTALS[part], *["The board shows the seconds, square by square."] * bool(spent_ms)]
    share = percent(spent_ms / game_ms if game_ms else 0)
    return fill(*sentences, time=duration(spent_ms), share=share, pace=duration(pace_ms))


def stretch_line(stretch: Stretch) -> str:
    sentences = [_STRETCHES[stretch.part], *["It led to the outlined square."] * bool(stretch.square)]
    return fill(*sentences, start=duration(stretch.start_ms), time=duration(stretch.length_ms))


def stretch_cells(stretches: list[Stretch], row: int) -> tuple[str, str]:
    return duration(stretches[row].length_ms), duration(stretches[row].start_ms)


def move_cells(move: Judged) -> tuple[str, str, str]:
    """When it was made, what it was, and its risk."""
    what = fill(_MOVES[move.kind], thought=move.thought_ms / 1000)
    if move.wins and move.wins.given_up:
        what = fill("Forced guess, cost {share}", share=percent(move.wins.given_up))
    elif move.fatal and move.kind is MoveKind.UNKNOWN:
        what = "Hit a mine"
    return f"{move.time_ms / 1000:.1f} s", what, percent(move.chance) if move.chance else ""
