"""Seeded random players, who feed a session as the window does."""

import random

import numpy as np

from game.core.deal import deal
from game.core.gestures import Gestures, toggle_flag
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.record import Record
from game.core.rules import Rules
from game.core.session import Session
from game.core.track import Pointer

LEFT = (Pointer.LEFT_DOWN, Pointer.LEFT_UP)
RIGHT = (Pointer.RIGHT_DOWN, Pointer.RIGHT_UP)
MIDDLE = (Pointer.MIDDLE_DOWN, Pointer.MIDDLE_UP)
CHORDS = (
    MIDDLE,
    (Pointer.SHIFT_LEFT_DOWN, Pointer.LEFT_UP),
    (Pointer.LEFT_DOWN, Pointer.RIGHT_DOWN, Pointer.LEFT_UP, Pointer.RIGHT_UP),
    (Pointer.LEFT_DOWN, Pointer.RIGHT_DOWN, Pointer.RIGHT_UP, Pointer.LEFT_UP),
    (Pointer.RIGHT_DOWN, Pointer.LEFT_DOWN, Pointer.LEFT_UP, Pointer.RIGHT_UP),
)


class Player:
    """Knows the layout, and mostly plays well, so that games are won as well as lost."""

    def __init__(self, record, seed=0):
        self.session, self.gestures = Session(record), Gestures()
        self.board, self.random = self.session.board, random.Random(seed)
        self.now = self.x = self.y = 0

    def wait(self):
        self.now += self.random.choice((0, 3, 20, 150))

    def play(self, move):
        if move:
            self.session.play(move, self.now)

    def event(self, kind, repeat=False):
        self.wait()
        self.session.point(kind, self.x, self.y, self.now)
        square = self.session.record.track.square_at(self.x, self.y, self.board.rules.shape)
        self.play(self.gestures.feed(kind, square, self.board, repeat))

    def click(self, square, kinds=LEFT, repeat=False):
        self.y, self.x = (16 * side + self.random.randrange(16) for side in square)
        for kind in (Pointer.MOVE, *kinds):
            self.event(kind, repeat)
        return self

    def pick(self, mine=False, covered=True):
        fits = (self.session.record.layout == mine) & ((self.board.tiles >= Tile.COVERED) == covered)
        squares = np.argwhere(fits if self.random.random() < 0.97 and fits.any() else fits | True)
        return tuple(self.random.choice(squares).tolist())

    def use_plain_mouse(self):
        match self.random.randrange(8):
            case 0 | 1 | 2:
                self.click(self.pick())
            case 3 | 4:
                self.click(self.pick(mine=self.random.random() < 0.9), RIGHT)
            case 5 | 6:
                self.click(self.pick(covered=False), self.random.choice(CHORDS))
            case 7:
                self.click((self.random.choice((-1, -4000, 5000)), 2), self.random.choice((LEFT, RIGHT)))

    def use_anything(self):
        self.wait()
        match self.random.randrange(16):
            case 0 | 1:  # Enter, or a tap
                self.play(self.gestures.activate(self.pick(covered=self.random.random() < 0.7), self.board))
            case 2:
                self.play(toggle_flag(self.pick(mine=self.random.random() < 0.7), self.board))
            case 3:
                setting = self.random.choice(("marks", "marks", "flag_mode", "one_click_chord"))
                setattr(self.gestures, setting, not getattr(self.gestures, setting))
            case 4:
                self.click(self.pick(covered=False), LEFT * 2, repeat=True)
            case 5:
                self.click(self.pick(), [self.random.choice(LEFT + RIGHT + MIDDLE)])
            case 6:
                self.event(Pointer.CANCEL)
            case 7:
                self.click(self.pick(mine=True), RIGHT * self.random.randint(2, 3))
            case 8:
                self.click((-9000, 9000), self.random.choice(CHORDS))
            case _:
                self.use_plain_mouse()


def dealt(seed, size=(6, 7, 5), **rules):
    rules = Rules(*size, **rules)
    return Record(rules, layout=deal(rules, (0, 0), np.random.default_rng(seed)))


def plain_game(seed):
    player = Player(dealt(seed, flag_limit=False), seed).click((0, 0))
    for _ in range(player.random.choice((10, 200))):
        player.use_plain_mouse()
    player.session.stamp(player.now)
    return player.session


def mixed_game(seed):
    record = dealt(seed, flag_limit=seed % 3 > 0)
    if seed % 4 == 0:
        marks = [Move(action, (5, 6)) for action in (Action.FLAG, Action.QUESTION)]
        record = record.restarted([Move(Action.REVEAL, (0, 0)), *marks])
    player = Player(record, seed)
    for step in range(player.random.choice((25, 300, 300))):
        player.use_anything()
        if seed % 5 == step == 1:
            player.play(Move(Action.AID))
    player.session.stamp(player.now + 500)
    return player.session
