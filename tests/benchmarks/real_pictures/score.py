"""How many pictures of a folder are read right, by program and theme."""

import io
import random
import re
from collections import Counter, defaultdict

import numpy as np
import pygame

from game.core.errors import GameError
from game.core.position import SYMBOLS, Tile
from game.features.screenshots.picture import decode
from game.features.screenshots.reading import read_boards

OUTCOMES = "right", "asked", "refused", "misread"
PICTURES = ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"
ARROW = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11)])


def as_jpeg(surface, dice, board):
    """also score each picture as a JPEG"""
    stream = io.BytesIO()
    pygame.image.save(surface, stream, "picture.jpg")
    return pygame.image.load(io.BytesIO(stream.getvalue()))


def rescaled(surface, dice, board):
    """also score each picture at 70 to 150 percent of its size"""
    return pygame.transform.smoothscale_by(surface, dice.uniform(0.7, 1.5))


def with_pointer(surface, dice, board):
    """also score each picture with a mouse pointer drawn on the board"""
    tip = dice.randrange(board.left, board.right), dice.randrange(board.top, board.bottom)
    corners = (ARROW * dice.choice([1, 1.5, 2]) + tip).tolist()
    fill, outline = dice.sample(["white", "black"], 2)
    pygame.draw.polygon(surface, fill, corners)
    pygame.draw.aalines(surface, outline, True, corners)
    return surface


CHANGES = {"jpeg": as_jpeg, "rescaled": rescaled, "pointer": with_pointer}


def judge(boards, truth):
    """One of `OUTCOMES` for the boards that were found, and what was amiss."""
    verdicts = [_judge_board(board, truth) for board in boards]
    if len(boards) > 1 and any(outcome != "misread" for outcome, _ in verdicts):
        return "asked", f"which of {len(boards)} boards"
    return verdicts[0]


def _judge_board(board, truth):
    if board.tiles.shape != truth.shape:
        return "misread", "{} by {} squares in place of {} by {}".format(*board.tiles.shape, *truth.shape)
    lost = (truth == Tile.EXPLODED).any()
    expected = _meaning(truth, lost)
    wrong = _meaning(board.tiles, lost) != expected
    groups = [tuple(zip(*group, strict=True)) for group in board.doubts]
    for group in groups:
        wrong[group] = False
    if wrong.any():
        kinds = Counter(zip(truth[wrong], board.tiles[wrong], strict=True))
        listed = ", ".join(f"{SYMBOLS[a]} as {SYMBOLS[b]} ({n})" for (a, b), n in kinds.most_common(4))
        return "misread", f"{listed}; first at row, column {np.argwhere(wrong)[0].tolist()}"
    if not groups:
        return ("asked", "whether the board is whole") if board.unseen else ("right", "")
    # A group of several symbols is one that no single answer settles.
    held = ["".join(SYMBOLS[tile] for tile in np.unique(expected[group])) for group in groups]
    return "asked", f"groups that hold {', '.join(held)}"


def _meaning(tiles, lost):
    """A question mark is a covered square. Of what a loss shows, only the exploded square matters."""
    meanings = np.arange(len(SYMBOLS))
    meanings[Tile.QUESTION] = Tile.COVERED
    if lost:
        meanings[[Tile.MINE, Tile.WRONG_FLAG]] = Tile.COVERED, Tile.FLAG
    return meanings[tiles]


def _attempt(pixels, truth):
    try:
        boards = read_boards(pixels)
    except GameError as error:
        return [], ("refused", str(error))
    return boards, judge(boards, truth)


def _verdicts(path, changes):
    rows = path.with_suffix(".mine").read_text(encoding="utf-8").split()[1:]
    truth = np.array([[SYMBOLS.index(symbol) for symbol in row] for row in rows])
    pixels = decode(path.read_bytes())
    boards, verdict = _attempt(pixels, truth)
    yield "as taken", verdict
    height, width = pixels.shape[:2]
    ys, xs = (boards[0].row_edges, boards[0].column_edges) if boards else ((0, height), (0, width))
    board = pygame.Rect(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0])
    for name in changes:
        surface = pygame.image.frombytes(pixels.tobytes(), (width, height), "RGB")
        changed = CHANGES[name](surface, random.Random(path.name + name), board)
        yield name, _attempt(pygame.surfarray.array3d(changed).swapaxes(0, 1), truth)[1]


def score(folder, only="", changes=()):
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in PICTURES]
    paths = [path for path in paths if only in path.name and path.with_suffix(".mine").exists()]
    if not paths:
        raise SystemExit(f"no such picture in {folder} has a .mine file beside it")
    counts = defaultdict(lambda: defaultdict(Counter))
    for path in paths:
        theme = re.sub(r"-\d+(-lost)?$", "", path.stem)
        state = "all lost games" if path.stem.endswith("-lost") else "all games in play"
        for form, (outcome, detail) in _verdicts(path, changes):
            for group in (theme, state, "all"):
                counts[form][group][outcome] += 1
            if outcome != "right":
                print(f"{outcome}: {path.name}, {form}: {detail}", flush=True)
    print("\n| Form | Pictures of | Right | With a question | Refused | Misread | Share right |")
    print("|---" * 7 + "|")
    for form, themes in counts.items():
        for theme, count in sorted(themes.items(), key=lambda item: (item[0].startswith("all"), item[0])):
            figures = " | ".join(str(count[outcome]) for outcome in OUTCOMES)
            print(f"| {form} | {theme} | {figures} | {count['right'] / count.total():.1%} |")
