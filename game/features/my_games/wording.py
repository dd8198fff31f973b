"""Boards, outcomes and figures as My Games writes them."""

from typing import NamedTuple

from ...core.record import shown_name
from ...core.rules import Grade, Level
from ...core.text import figure, joined, sentences, tr, tr_in
from ...core.times import date_and_time_text, seconds_text
from ...shell.figures import BLANK, seconds
from .summaries import BoardSize, ListedGame, Trait

NO_GAMES = tr("Play a game, or import your replays.")
NO_WINS = tr("No wins without help on fresh boards yet")
LEVEL_TITLES = {level.value: level.title for level in Level}
_GRADED = {
    Grade.GENTLE: tr("{board}, gentle"),
    Grade.STANDARD: tr("{board}, standard"),
    Grade.HARD: tr("{board}, hard"),
}


class OutcomeNames(NamedTuple):
    plain: str
    imported: str
    race: str


OUTCOME_NAMES = {
    "won": OutcomeNames(tr_in("a game", "Won"), tr("Won, imported"), tr("Won, race")),
    "lost": OutcomeNames(tr_in("a game", "Lost"), tr("Lost, imported"), tr("Lost, race")),
    "abandoned": OutcomeNames(tr_in("a game", "Abandoned"), tr("Abandoned, imported"), tr("Abandoned, race")),
    "unfinished": OutcomeNames(
        tr_in("a game", "Unfinished"), tr("Unfinished, imported"), tr("Unfinished, race")
    ),
}


def size_name(size: BoardSize | None) -> str:
    if not size:
        return ""
    rows, columns, mines = size
    return LEVEL_TITLES.get(size) or f"{columns}x{rows}x{mines}"


def board_name(game: ListedGame) -> str:
    if Trait.DAILY in game.traits:
        return tr("{board}, daily", board=size_name(game.size))
    return _GRADED[game.grade].fill(board=size_name(game.size)) if game.grade else size_name(game.size)


def outcome_name(game: ListedGame) -> str:
    names = OUTCOME_NAMES[game.outcome]
    if Trait.IMPORTED in game.traits:
        return names.imported
    if Trait.RACE in game.traits:
        return tr("Won, with help") if Trait.HELPED in game.traits and game.outcome == "won" else names.race
    if game.outcome == "abandoned" and Trait.DAILY in game.traits:
        return tr("Given up")
    if game.outcome == "won" and Trait.RANKED not in game.traits:
        if Trait.AIDED in game.traits:
            return tr("Won, with help")
        if Trait.KNOWN_BOARD in game.traits:
            return tr("Won, set board")
        if Trait.CUT_SHORT in game.traits:
            return tr("Won, cut short")
        return tr("Won, unranked")
    return names.plain


def game_name(game: ListedGame, details: bool) -> str:
    """What a dot on a chart says. A newcomer gets no speed figures."""
    result = game.performance
    blanks = {
        "board": size_name(game.size),
        "day": date_and_time_text(game.played_at),
        "time": seconds(result.time_ms),
    }
    if game.outcome != "won":
        return tr("{board}, {day}: {cleared:.0%} cleared in {time}.", cleared=result.progress, **blanks)
    won = tr("{board}, {day}: won in {time}.", **blanks)
    if not details:
        return won
    figures = tr(
        "3BV {bbbv}, {speed} 3BV/s, {pace} clicks per second, efficiency {efficiency}.",
        bbbv=result.bbbv,
        speed=speed_text(result.speed),
        pace=speed_text(result.clicks * 1000 / result.time_ms if result.time_ms else None),
        efficiency=percent_text(result.efficiency),
    )
    return sentences(won, figures)


def player_name(name: str) -> str:
    return shown_name(name) or tr("(no name)")


def place_in_best_times(game: ListedGame) -> str:
    """Why Best Times does not show this fastest win as it first opens, or nothing if it does."""
    if game.size not in LEVEL_TITLES:
        return tr("Best Times has only the three levels.")
    if Trait.IMPORTED in game.traits:
        return tr("Your fastest win is imported, so it is not in Best Times.")
    if Trait.DAILY in game.traits:
        return tr("Your fastest win is a daily board, so it is not in Best Times.")
    if Trait.CLEARED in game.traits:
        return tr("Your fastest win is from before you reset Best Times.")
    return tr("Best Times has your fastest win under {grade}.", grade=game.grade.label) if game.grade else ""


def speed_text(speed: float | None) -> str:
    return BLANK if speed is None else figure(speed, ".2f")


def percent_text(share: float | None) -> str:
    return BLANK if share is None else figure(share, ".0%")


def seconds_label(seconds: float) -> str:
    return seconds_text(seconds, "g")


def speed_label(speed: float) -> str:
    return figure(speed, "g")


def percent_label(share: float) -> str:
    return joined("", (figure(100 * share, "g"), "%"))
