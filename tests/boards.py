"""Boards and positions written as text, so that a test reads like the rule it checks."""

from dataclasses import replace

import numpy as np

from game.core.moves import Action, Move
from game.core.position import SYMBOLS, Position
from game.core.record import Record
from game.core.session import Session


def layout_of(text):
    return np.array([[symbol == "*" for symbol in row] for row in text.split()])


def position_of(text, mines):
    return Position(np.array([[SYMBOLS.index(s) for s in row] for row in text.split()], np.uint8), mines)


class Shown(str):
    """A board's text, equal to the same rows however they are indented."""

    def __eq__(self, other):
        return self.split() == other.split()

    __hash__ = str.__hash__


class Game(Session):
    """A session whose moves chain, a second apart."""

    now = 0

    def do(self, action, *square):
        self.now += 1000
        self.effect = self.play(Move(action, square or None), self.now)
        return self

    def reveal(self, *square):
        return self.do(Action.REVEAL, *square)

    def flag(self, *square):
        return self.do(Action.FLAG, *square)

    def chord(self, *square):
        return self.do(Action.CHORD, *square)

    @property
    def shown(self):
        return Shown(self.board.position())


def start(text, **rules):
    record = Record.of_layout(layout_of(text))
    record.rules = replace(record.rules, **rules)
    return Game(record)
