"""What each network is shown, and what it should say. An example depends on its seed alone."""

import random

import numpy as np
from PIL import Image, ImageDraw

from game.core.grid import count_neighbors, label_groups
from game.core.position import Tile
from game.features.screenshots.lattice import resampled
from game.features.screenshots.networks import CELL_SAMPLES, SQUARE_SAMPLES, Shape

from . import drawings, scenes
from .looks import MARKED, any_look, board

SHEET = 4  # squares along the side of a sheet of one look
VIEW = 20  # cells along the side of what the first network is shown


def _square_size(dice, pitch):
    return round(pitch * (dice.uniform(0.72, 1.45) if dice.random() < 0.12 else 1)), pitch


def _cover(image, over, thing, place):
    """Put the thing on the image, and on the mask of all that is over it."""
    place = [round(each) for each in place]
    image.paste(thing, place, thing)
    over.paste(255, place, thing)


def squares(seed):
    """Squares of one look, and their shapes."""
    dice = random.Random(seed)
    tiles = np.reshape(dice.sample(range(MARKED + 1), SHEET**2), (SHEET, SHEET))
    look, pitch = (
        any_look(dice, tiles, 0.4),
        dice.choice([16, 16, dice.randint(16, 32), dice.randint(20, 56)]),
    )
    pitch = max(pitch, look.least_pitch)
    image = board(dice, look, tiles, _square_size(dice, pitch))
    if dice.random() < 0.15:  # a frame that reaches in
        wide = round(pitch * dice.uniform(0.03, 0.13))
        ImageDraw.Draw(image).rectangle((0, 0, *image.size), None, drawings.color(dice), wide)
    over = Image.new("L", image.size)
    for _ in range(dice.choice([0, 0, 1, 1])):
        _cover(image, over, drawings.pointer(dice), [dice.uniform(-0.05, 0.85) * each for each in image.size])
    if dice.random() < 0.04:
        place = [dice.uniform(-0.8, 0.8) * each for each in image.size]
        _cover(image, over, scenes.dialog(dice, image.size, pitch), place)
    parts = np.asarray(over.resize((8 * SHEET,) * 2, Image.BOX)).reshape(SHEET, 8, SHEET, 8)
    shapes = np.vectorize(look.shapes.get)(tiles)
    shapes[parts[:, 2:-2, :, 2:-2].mean((1, 3)) > 0.3 * 255] = Shape.HIDDEN
    pixels, error = (
        np.asarray(scenes.weathered(dice, image, pitch, 0.85 * look.least_pitch)),
        dice.choice([0.015, 0.035, 0.07]),
    )
    ys, xs = (
        (np.arange(SHEET + 1) + dice.gauss(0, error) + [dice.gauss(0, 0.015) for _ in range(SHEET + 1)])
        * size
        / SHEET
        for size in pixels.shape[:2]
    )
    sheet = resampled(pixels, ys, xs, SQUARE_SAMPLES).astype("B").reshape(SHEET, SQUARE_SAMPLES, SHEET, -1, 3)
    shapes[np.ptp(sheet[:, 4:-4, :, 4:-4], axis=(1, 3)).max(2) < 12] = Shape.PLAIN
    return sheet.swapaxes(1, 2).reshape(SHEET**2, SQUARE_SAMPLES, -1, 3), shapes.ravel().astype("B")


def position(dice, shape):
    """At any stage from untouched to nearly won, and perhaps lost."""
    chance = np.random.default_rng(dice.getrandbits(32))
    mines = chance.random(shape) < dice.uniform(0.07, 0.23)
    counts, (ys, xs) = count_neighbors(mines), np.indices(shape)
    reach = dice.choice([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9, 1.1, 1.5]) * dice.uniform(0.6, 1) * max(shape)
    near = (
        np.hypot(ys - dice.randrange(shape[0]), xs - dice.randrange(shape[1])) + 2 * chance.random(shape)
        < reach
    )
    near |= chance.random(shape) < dice.choice([0, 0, 0.005, 0.02])
    openings, _ = label_groups(~mines & (counts == 0))
    blanks = np.isin(openings, openings[near]) & (openings > 0)
    opened = blanks | (count_neighbors(blanks) > 0) | (near & ~mines)
    tiles = np.where(opened, counts, Tile.COVERED)
    flagged = chance.random(shape) < dice.choice([0, 0.3, 0.7, 1])
    tiles[mines & flagged & (count_neighbors(opened) > 1)] = Tile.FLAG
    for tile in (Tile.QUESTION, MARKED):
        tiles[(tiles == Tile.COVERED) & (chance.random(shape) < dice.choice([0] * 5 + [0.03]))] = tile
    if dice.random() < 0.2:
        tiles[mines & (tiles != Tile.FLAG)] = Tile.MINE
        for tile, among in ((Tile.EXPLODED, tiles == Tile.MINE), (Tile.WRONG_FLAG, tiles == Tile.COVERED)):
            tiles.flat[chance.permutation(np.flatnonzero(among))[:1]] = tile
    return tiles


def _cropped_view(dice, pixels, ys, xs):
    """The picture may end within the outer cells."""
    (top, bottom), (left, right) = (
        [
            max(0, round(at[end] + (at[inner] - at[end]) * dice.choice([0, 0, dice.uniform(0, 0.7)])))
            for end, inner in ((0, 1), (-1, -2))
        ]
        for at in (ys, xs)
    )
    return resampled(pixels[top:bottom, left:right], ys - top, xs - left, CELL_SAMPLES)


def cells(seed):
    """Two views of a screenshot, and for each cell the fields of a `Survey`. What does not apply is NaN."""
    dice = random.Random(seed)
    shape = dice.choice(
        [(9, 9), (8, 8), (16, 16), (16, 26), *[(dice.randint(3, 20), dice.randint(3, 20))] * 3]
    )
    shape = (dice.randint(3, 6), dice.randint(3, 6)) if dice.random() < 0.2 else shape
    tiles, pitch = position(dice, shape), dice.choice([16, dice.randint(14, 24), dice.randint(16, 36)])
    look, square = any_look(dice, tiles, 0.03), np.array(_square_size(dice, pitch))
    spare = VIEW + 3 - np.array(shape[::-1])
    corner = np.array(
        [
            round(dice.uniform(-1.5, max(0, each) + 1.5) * side)
            for each, side in zip(spare, square, strict=True)
        ]
    )
    box = *corner.tolist(), *(corner + square * shape[::-1] - 1).tolist()
    is_there, whole = dice.random() < 0.92, tuple((square * (VIEW + 3)).tolist())
    image, over = scenes.surroundings(dice, whole, box, look, pitch), Image.new("L", whole)
    if not is_there:
        scenes.table(dice, image, box, pitch)
    if is_there:
        squares = board(dice, look, tiles, tuple(square.tolist()))
        see_through = dice.uniform(0.1, 0.4) if dice.random() < 0.06 else 0
        image.paste(squares, box[:2], Image.new("L", squares.size, round(255 * (1 - see_through))))
    place = corner + square * [dice.uniform(-1, each) for each in shape[::-1]]
    if (kind := dice.random()) < 0.35:
        _cover(image, over, drawings.pointer(dice), place)
    elif kind < 0.47:
        size = [round(pitch * dice.uniform(1, 9)) for _ in "xy"]
        _cover(image, over, scenes.dialog(dice, tuple(size), pitch), place - np.divide(size, 3))
    elif kind < 0.52 and not look.is_flat:  # a dab of paint
        paint = Image.new("RGBA", [round(pitch * dice.uniform(0.9, 1.3)) for _ in "xy"], drawings.color(dice))
        _cover(image, over, paint, corner + square * np.floor((place - corner) / square))
    pixels = np.asarray(scenes.weathered(dice, image, pitch, 12))
    scale, views = np.divide(pixels.shape[1::-1], image.size), []
    for is_second in (False, True):
        is_wrong, is_aligned = is_second and dice.random() < 0.3, dice.random() < 0.5
        ratio = dice.choice(
            [0.5, 0.5, 2, 2, 1 / 3, 2 / 3, 1.5, dice.uniform(0.55, 0.85), dice.uniform(1.18, 1.9)]
        )
        ratios = dice.choice([(ratio, ratio)] * 3 + [(ratio, 1), (1, ratio)]) if is_wrong else (1, 1)
        drift, places = dice.choice([0, 0, 0.004, 0.015]), []
        for start, side, ratio in zip(corner / square, square, ratios, strict=True):
            shift = dice.gauss(0, 0.05) if is_aligned else dice.uniform(-0.5, 0.5)
            steps = (np.arange(VIEW + 1) - VIEW / 2) * dice.gauss(ratio, drift)
            places.append((start % 1 + dice.randint(0, 2) + VIEW / 2 + shift + steps) * side)
        view = _cropped_view(dice, pixels, places[1] * scale[1], places[0] * scale[0])
        xs, ys = (
            ((at[1:] + at[:-1]) / 2 - start) / side
            for at, start, side in zip(places, corner, square, strict=True)
        )
        inside = np.outer((ys >= 0) & (ys < shape[0]), (xs >= 0) & (xs < shape[1])) & (
            is_there and not is_wrong
        )
        seen = tiles[ys.astype(int).clip(0, shape[0] - 1)][:, xs.astype(int).clip(0, shape[1] - 1)]
        hidden = resampled(np.asarray(over)[..., None], places[1], places[0], 1)[..., 0] / 255
        turns = np.meshgrid(2 * np.pi * (0.5 - ys), 2 * np.pi * (0.5 - xs), indexing="ij")
        fields = [
            inside,
            np.where((seen < Tile.MINE) | (seen == MARKED), seen >= Tile.COVERED, np.nan),
            hidden > 0.2,
        ]
        truth = np.stack(fields + [wave(turn) for turn in turns for wave in (np.cos, np.sin)], 2)
        truth[~inside, 1:] = np.nan
        views.append((view.astype("e"), truth.astype("e")))
    return tuple(map(np.array, zip(*views, strict=True)))
