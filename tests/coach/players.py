"""Made-up players. Each plays well, with an uneven hand, but for one planted habit."""

import math

import numpy as np

from game.coach.hint import nearest
from game.coach.surplus import Kind
from game.core.board import Board
from game.core.deal import deal
from game.core.grid import count_neighbors, neighbors
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.record import Entry, Record
from game.core.rules import Rules
from game.features.insights.habits import Habit
from game.solver.grades import Reasoning, safe_by
from game.solver.odds import odds

RULES = Rules(9, 12, 22)  # dense enough for patterns and guesses in most games
PACE_MS = 300


def games(habit, count, seed=0, rules=RULES, strength=1.0):
    """`habit` may also be a kind of surplus."""
    random = np.random.default_rng([seed, habit if isinstance(habit, Habit) else 99])
    return [Player(habit, random, rules, strength).play() for _ in range(count)]


def blind_starts(count, rules, play_on=False, thought_ms=0):
    """Four clicks at random after the first, as far as the mines allow."""
    random, records = np.random.default_rng(0), []
    for _ in range(count):
        player = Player(None, random, rules, 1.0)
        player.click(Action.REVEAL, player.pointer)
        for _ in range(4):
            if not player.board.over:
                square = random.choice(np.argwhere(player.board.position().covered))
                player.click(Action.REVEAL, tuple(square.tolist()), thought_ms)
        if play_on and not player.board.over:
            player.record.time_ms += 800  # a first look at the numbers
            player.play()
        records.append(player.record)
    return records


class Player:
    def __init__(self, habit, random, rules, strength):
        self.habit, self.random, self.strength = habit, random, strength
        self.pointer = rules.rows // 2, rules.columns // 2
        self.record = Record(rules, layout=deal(rules, self.pointer, random))
        self.board = Board(rules, self.record.layout)

    def play(self):
        if not self.record.entries:
            self.click(Action.REVEAL, self.pointer)
        while not self.board.over:
            self.move()
        return self.record

    def click(self, action, square, thought_ms=0):
        hand_ms = PACE_MS * math.log2(1 + max(math.dist(square, self.pointer), 1)) ** 0.5
        if self.record.entries:
            self.record.time_ms += round(hand_ms * self.random.lognormal(0, 0.15) + thought_ms)
        self.record.entries.append(Entry(self.record.time_ms, Move(action, square), len(self.record.entries)))
        self.board.play(Move(action, square))
        self.pointer = square

    def lapses(self, habit, chance):
        return self.habit is habit and self.random.random() < chance * self.strength

    def near(self, squares):
        return nearest(squares, self.pointer)

    def move(self):
        position = self.board.position()
        known, easy = odds(position), safe_by(position, Reasoning.SINGLE)
        if not known.safe.any():
            chances = np.where(known.mines, np.nan, known.probabilities)
            pick = np.nanmax if self.lapses(Habit.POOR_GUESSES, 1) else np.nanmin
            thought_ms = 6000 * self.lapses(Habit.SLOW_GUESSES, 1)
            self.click(Action.REVEAL, self.near(chances == pick(chances)), thought_ms)
        elif not easy.any():
            self.click(Action.REVEAL, self.near(known.safe), 3000 * self.lapses(Habit.REASONING, 1))
        elif not self.stray(position, known, easy):
            far = math.dist(square := self.near(easy), self.pointer) >= 4
            thought_ms = (
                3000 * self.lapses(Habit.SEARCHING, 1) if far else 1500 * self.lapses(Habit.PAUSES, 0.1)
            )
            self.open(square, easy, known.mines, thought_ms)

    def open(self, square, easy, mines, thought_ms):
        """It has a knack for the blank square nearby, and plays without flags unless its habit needs them."""
        blank = easy & (count_neighbors(self.record.layout) == 0)
        if self.habit is not Kind.OPENED_ANYWAY and blank.any() and self.distance(self.near(blank)) < 4:
            square = self.near(blank)
        has_flags = self.board.counts.flags > 0
        if self.lapses(Kind.COSTLY_CHORDS, 0.5) or (self.habit is Kind.MISSED_CHORDS and not has_flags):
            for number in neighbors(square, easy.shape):
                near = [
                    each for each in neighbors(number, easy.shape) if self.board.tile(each) == Tile.COVERED
                ]
                flags = [each for each in near if mines[each]]
                sure = self.board.tile(number) < Tile.COVERED and all(
                    easy[each] or mines[each] for each in near
                )
                if sure and flags and (len(near) > 2 * len(flags)) == (self.habit is Kind.MISSED_CHORDS):
                    for flag in flags:
                        self.click(Action.FLAG, flag)
                    return self.click(Action.CHORD, number)
        return self.click(Action.REVEAL, square, thought_ms)

    def stray(self, position, known, easy):
        """Perhaps make a click that a good player would not."""
        doubtful, unflagged = position.covered & ~known.safe & ~known.mines, known.mines & ~position.flagged
        if self.lapses(Habit.TRIPS, 0.6):
            self.click(Action.REVEAL, max(map(tuple, np.argwhere(easy).tolist()), key=self.distance))
        elif self.lapses(Kind.UNUSED_FLAGS, 0.3) and unflagged.any():
            if self.distance(self.near(unflagged)) < 3:
                self.click(Action.FLAG, self.near(unflagged))
        elif self.lapses(Kind.EMPTY, 0.2):
            self.click(Action.CHORD, self.near(~position.covered))
        elif self.lapses(Habit.BLUNDERS, 0.02) and known.mines.any():
            self.click(Action.REVEAL, self.near(known.mines))
        elif self.lapses(Habit.NEEDLESS_GUESSES, 0.03) and doubtful.any():
            self.click(Action.REVEAL, self.near(doubtful))
        elif self.lapses(Habit.WRONG_FLAGS, 0.04):
            self.chord_over_wrong_flag(position, self.near(easy))
        else:
            return False
        return True

    def chord_over_wrong_flag(self, position, safe):
        for number in neighbors(safe, position.tiles.shape):
            if position.tiles[number] == 1 and self.board.tile(safe) == Tile.COVERED:
                self.click(Action.FLAG, safe)
                self.click(Action.CHORD, number)

    def distance(self, square):
        return math.dist(square, self.pointer)
