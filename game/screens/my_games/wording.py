"""Boards, outcomes and figures as My Games writes them."""

from ...core.rules import Level
from ...storage.all_games.career import BoardSize, CareerGame, Trait

NOTHING = "–"
_LEVEL_TITLES = {level.value: level.title for level in Level}


def size_name(size: BoardSize) -> str:
    rows, columns, mines = size
    return _LEVEL_TITLES.get(size) or f"{columns}x{rows}x{mines}"


def board_name(game: CareerGame) -> str:
    return f"{size_name(game.size)}, {game.grade.value}" if game.grade else size_name(game.size)


def outcome_name(game: CareerGame) -> str:
    if Trait.IMPORTED in game.traits:
        return f"{game.outcome.title()}, imported"
    if game.outcome == "won" and Trait.RANKED not in game.traits:
        return "Won, with help" if Trait.AIDED in game.traits else "Won, unranked"
    return game.outcome.title()


def speed_text(speed: float | None) -> str:
    return NOTHING if speed is None else f"{speed:.2f}"


def percent_text(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.0%}"


def seconds_label(seconds: float) -> str:
    return f"{seconds:g} s"


def speed_label(speed: float) -> str:
    return f"{speed:g}"


def percent_label(share: float) -> str:
    return f"{100 * share:g}%"
