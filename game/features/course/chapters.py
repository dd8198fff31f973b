"""Reads chapters.toml. A chapter is a list of *pages*: some that show its idea, then puzzles, then a game."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...core.board import Board
from ...core.grid import Square, squares_of
from ...core.highlights import Highlights
from ...core.moves import Action, Move
from ...core.rules import Rules
from ...core.text import tr
from .topics import Topic
from .wording import with_task

_MARKS = ("clues", "safe", "mines", "dotted", "noted", "best")
_ACTIONS = {"open": Action.REVEAL, "flag": Action.FLAG, "unflag": Action.CLEAR, "chord": Action.CHORD}


class Setup(NamedTuple):
    """A board as it is drawn in the data, and the moves that earlier pages have made on it."""

    drawing: str
    moves: Sequence[Move] = ()

    def board(self) -> Board:
        grid = np.array([list(row) for row in self.drawing.split()])
        layout = np.isin(grid, list("*F"))
        board = Board(Rules(len(grid), len(grid[0]), int(layout.sum()), flag_limit=False), layout)
        opened = [Move(Action.REVEAL, square) for square in squares_of(np.isin(grid, list(".12345678")))]
        flagged = [Move(Action.FLAG, square) for square in squares_of(np.isin(grid, list("F!")))]
        for move in (*flagged, *opened, *self.moves):
            board.play(move)
        return board


class ShowPage(NamedTuple):
    text: str
    setup: Setup
    marks: Highlights
    task: str  # what the player is asked to do, if anything
    moves: list[Move]  # that do it, in any order


class PuzzlePage(NamedTuple):
    text: str
    setup: Setup
    chords_only: bool


class GamePage(NamedTuple):
    text: str
    setups: list[Setup]  # one is drawn by lot, so that a guess is a real one
    won: str
    chords_only: bool


ChapterPage = ShowPage | PuzzlePage | GamePage


@cache
def chapters() -> dict[Topic, list[ChapterPage]]:
    data = tomllib.loads(Path(__file__).with_name("chapters.toml").read_text(encoding="utf-8"))
    return {topic: _pages(data[topic.value]) for topic in Topic}


def _pages(chapter: dict[str, Any]) -> list[ChapterPage]:
    pages: list[ChapterPage] = []
    setup, chords_only, game = Setup(""), chapter.get("chords_only", False), chapter["game"]
    for page in chapter["show"]:
        setup = Setup(page["board"]) if "board" in page else setup
        moves = [Move(action, at) for name, action in _ACTIONS.items() for at in _squares(page, name)]
        marks: dict[str, Any] = {name: _squares(page, name) for name in _MARKS}
        marks["remaining"] = [((row, column), left) for row, column, left in page.get("remaining", ())]
        pages.append(ShowPage(_words(page, "say"), setup, Highlights(**marks), _words(page, "task"), moves))
        setup = setup._replace(moves=[*setup.moves, *moves])
    for page in chapter["puzzle"]:
        pages.append(PuzzlePage(_text(page), Setup(page["board"]), chords_only))
    return [
        *pages,
        GamePage(_text(game), [Setup(each) for each in game["boards"]], _words(game, "won"), chords_only),
    ]


def _text(page: dict[str, Any]) -> str:
    return with_task(_words(page, "say"), _words(page, "task"))


def _words(page: dict[str, Any], name: str) -> str:
    return tr(page[name]) if name in page else ""


def _squares(page: dict[str, Any], name: str) -> list[Square]:
    return [(row, column) for row, column in page.get(name, ())]
