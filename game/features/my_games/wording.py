"""Boards, outcomes and figures as My Games writes them."""

from ...core.plural import fill
from ...core.rules import Level
from ...shell.figures import BLANK, seconds
from .summaries import BoardSize, ListedGame, Trait

NO_GAMES = "Play a game, or import your replays."
NO_WINS = "No wins without help on fresh boards yet"
_LEVEL_TITLES = {level.value: level.title for level in Level}


def size_name(size: BoardSize) -> str:
    rows, columns, mines = size
    return _LEVEL_TITLES.get(size) or f"{columns}x{rows}x{mines}"


def board_name(game: ListedGame) -> str:
    if Trait.DAILY in game.traits:
        return f"{size_name(game.size)}, daily"
    return f"{size_name(game.size)}, {game.grade.value}" if game.grade else size_name(game.size)


def outcome_name(game: ListedGame, *, helped: bool = False) -> str:
    if Trait.IMPORTED in game.traits:
        return f"{game.outcome.title()}, imported"
    if Trait.RACE in game.traits:
        return "Won, with help" if helped and game.outcome == "won" else f"{game.outcome.title()}, race"
    if game.outcome == "abandoned" and Trait.DAILY in game.traits:
        return "Given up"
    if game.outcome == "won" and Trait.RANKED not in game.traits:
        if Trait.AIDED in game.traits:
            return "Won, with help"
        if Trait.KNOWN_BOARD in game.traits:
            return "Won, set board"
        if Trait.CUT_SHORT in game.traits:
            return "Won, cut short"
        return "Won, unranked"
    return game.outcome.title()


def game_name(game: ListedGame, details: bool) -> str:
    """What a dot on a chart says. A newcomer gets no speed figures."""
    result = game.performance
    if game.outcome != "won":
        sentence = "{board}, {day:%Y-%m-%d %H:%M}: {cleared:.0%} cleared in {time}."
    elif details:
        sentence = (
            "{board}, {day:%Y-%m-%d %H:%M}: won in {time}. "
            "3BV {bbbv}, {speed} 3BV/s, {pace} clicks per second, efficiency {efficiency}."
        )
    else:
        sentence = "{board}, {day:%Y-%m-%d %H:%M}: won in {time}."
    return fill(
        sentence,
        board=size_name(game.size),
        day=game.played_at,
        time=seconds(result.time_ms),
        cleared=result.solved_bbbv / max(result.bbbv, 1),
        bbbv=result.bbbv,
        speed=speed_text(result.speed),
        pace=speed_text(result.clicks * 1000 / result.time_ms if result.time_ms else None),
        efficiency=percent_text(result.efficiency),
    )


def player_name(name: str) -> str:
    return name or "(no name)"


def place_in_best_times(game: ListedGame) -> str:
    """Why Best Times does not show this fastest win as it first opens, or nothing if it does."""
    if game.size not in _LEVEL_TITLES:
        return "Best Times has only the three levels."
    if Trait.IMPORTED in game.traits:
        return "Your fastest win is imported, so it is not in Best Times."
    if Trait.DAILY in game.traits:
        return "Your fastest win is a daily board, so it is not in Best Times."
    if Trait.CLEARED in game.traits:
        return "Your fastest win is from before you reset Best Times."
    return f"Best Times has your fastest win under {game.grade.label}." if game.grade else ""


def speed_text(speed: float | None) -> str:
    return BLANK if speed is None else f"{speed:.2f}"


def percent_text(share: float | None) -> str:
    return BLANK if share is None else f"{share:.0%}"


def seconds_label(seconds: float) -> str:
    return f"{seconds:g} s"


def speed_label(speed: float) -> str:
    return f"{speed:g}"


def percent_label(share: float) -> str:
    return f"{100 * share:g}%"
