import io
import json
import random
import struct
import subprocess
import sys
from collections import Counter

import numpy as np
import pygame
import pytest

from game.cli.input_files import draft_in
from game.core.errors import GameError
from game.core.position import Edge, Position, Tile
from game.features.screenshots.header import is_picture
from game.features.screenshots.picture import read_picture
from game.formats.files import MAX_BYTES, read_file, read_stream

from ...needs import ROOT, need_samples
from . import render
from .render import as_read, board, encoded, outcome, own_tiles

CLASSIC = own_tiles("classic", 24)


def game(rows=9, columns=9):
    return render.position(random.Random(5), rows, columns)


def every_tile():
    """Each number with room for its mines, and then every other tile."""
    tiles = np.full((5, 26), Tile.COVERED, np.uint8)
    tiles[1, 1:24:3] = range(1, 9)
    tiles[3, :6] = range(9, 15)
    return tiles


def command(*words, folder):
    return subprocess.run(
        [sys.executable, ROOT / "main.py", *words], cwd=folder, capture_output=True, text=True
    )


def test_the_sample_screenshots_are_right():
    pictures = sorted(need_samples("pictures").glob("*g"))
    assert pictures
    for picture in pictures:
        draft = read_picture(picture.read_bytes())
        position = Position(draft.tiles, draft.likely_mines)
        assert (draft.doubtful, draft.unseen) == ((), ())
        header, *rows = picture.with_suffix(".mine").read_text().split()
        assert (str(position).split(), position.mines) == (rows, int(header.split("x")[2])), picture.name


@pytest.mark.parametrize("look", render.OWN_LOOKS)
@pytest.mark.parametrize("color_blind", [False, True])
@pytest.mark.parametrize(("size", "extension"), [(16, "png"), (24, "bmp"), (32, "jpg"), (64, "png")])
def test_every_tile_of_our_looks_is_read(look, color_blind, size, extension):
    tiles = every_tile()
    reading = read_picture(encoded(board(tiles, own_tiles(look, size, color_blind)), extension))
    assert reading.tiles.tolist() == as_read(tiles).tolist()
    # Beside the black of an exploded mine, a gray grid line can pass for a bevel.
    assert reading.doubtful in ([(), ((3, 4),)] if look == "mono" else [()])


def test_other_styles_are_read_and_never_misread():
    counts = Counter(outcome(*render.screenshot(seed, render.TUNED)) for seed in range(50))
    assert counts["right"] >= 47
    assert not counts["misread"]


@pytest.mark.parametrize("seed", [406, 485, 436, 687, 546, 971, 559])
def test_serif_threes_thin_bevels_and_dropped_lines_are_read(seed):
    fonts, flags, numbers, grays, _ = render.TUNED
    styles = render.Styles(fonts[16:24], flags[6:9], numbers[:1] + numbers[3:5], grays[6:10], 0)
    assert outcome(*render.screenshot(seed, styles)) == "right"


def test_a_light_frame_is_no_highlight():
    assert outcome(*render.screenshot(20155, render.SET_ASIDE)) != "misread"


def test_a_large_board_is_read():
    tiles = game(60, 100)
    assert outcome(encoded(board(tiles, own_tiles("classic", 16))), as_read(tiles)) == "right"


def test_a_picture_has_no_mine_count_unless_one_is_given():
    data = encoded(board(game(), CLASSIC))
    assert [read_picture(data).mines, read_picture(data, 20).mines] == [None, 20]


@pytest.mark.parametrize("extension", ["png", "jpg"])
@pytest.mark.parametrize("margin", [0, 3, 40])
def test_an_edge_is_seen_only_where_a_frame_runs_along_it(margin, extension):
    def unseen(surface):
        page = pygame.Surface((surface.width + 2 * margin, surface.height + 2 * margin))
        page.fill("white")
        page.blit(surface, (margin, margin))
        return read_picture(encoded(page, extension)).unseen

    squares = board(game(12, 12), CLASSIC)
    window = pygame.Surface((328, 328))
    window.fill("#c0c0c0")
    window.fill("#606060", (15, 15, 298, 298))
    window.blit(squares, (20, 20))
    assert unseen(window) == ()
    card = pygame.Surface((312, 312))
    card.fill("gray40")
    card.fill("white", (2, 2, 308, 308))
    card.blit(squares, (12, 12))
    assert unseen(card) == tuple(Edge)
    assert unseen(window.subsurface(0, 0, 20 + 9 * 24, 328)) == (Edge.RIGHT,)
    assert unseen(window.subsurface(44, 44, 284, 284)) == (Edge.TOP, Edge.LEFT)
    assert unseen(squares) == tuple(Edge)
    window.fill("#c0c0c0")
    window.blit(squares, (20, 20))
    assert unseen(window) == ()


def test_numbers_that_fit_no_layout_are_doubtful():
    tiles = every_tile()
    tiles[4, 25] = 5
    data = encoded(board(tiles, CLASSIC))
    assert (4, 25) in read_picture(data, 50).doubtful
    for whole, cause in ((True, "cannot be read for certain"), (False, "cut from a larger board")):
        with pytest.raises(GameError, match=rf"{cause}.*\[4, 25\]"):
            draft_in("shot.png", data, 50, whole)


def test_a_hidden_square_is_doubtful():
    surface = board(game(), CLASSIC)
    surface.fill("orange", (96, 96, 24, 24))
    assert (4, 4) in read_picture(encoded(surface)).doubtful


@pytest.mark.parametrize(("count", "doubtful"), [(2, 0), (6, 6)])
def test_many_digits_on_covered_squares_are_doubtful(count, doubtful):
    surface = board(every_tile(), CLASSIC)
    for column in range(10, 10 + count):
        surface.blit(render.glyph("", True, "2", "blue", 14), (24 * column + 7, 24 * 4 + 5))
    assert len(read_picture(encoded(surface)).doubtful) == doubtful


def test_a_board_cut_through_its_squares_is_refused():
    with pytest.raises(GameError, match="cut off"):
        read_picture(encoded(board(game(), CLASSIC).subsurface(0, 0, 216, 204)))


@pytest.mark.parametrize(("size", "place"), [(24, (300, 20)), (24, (33, 290)), (32, (290, 250))])
def test_two_boards_are_refused(size, place):
    page = pygame.Surface((620, 580))
    page.fill("white")
    page.blit(board(game(), CLASSIC), (20, 20))
    assert outcome(encoded(page), as_read(game())) == "right"
    page.blit(board(game(), own_tiles("classic", size)), place)
    with pytest.raises(GameError, match="more than one board"):
        read_picture(encoded(page))


def test_a_bmp_may_be_larger_than_other_files(tmp_path):
    page = pygame.Surface((3840, 2160), depth=24)
    page.blit(board(game(), CLASSIC), (500, 500))
    (path := tmp_path / "shot.bmp").write_bytes(data := encoded(page, "bmp"))
    assert len(data) > MAX_BYTES
    assert outcome(read_file(path), as_read(game())) == "right"
    with pytest.raises(GameError, match="larger than 64 MB"):
        read_stream(io.BytesIO(data * 3))
    with pytest.raises(GameError, match="larger than 16 MB"):
        read_stream(io.BytesIO(b"BMW club".ljust(MAX_BYTES + 1)))


def test_a_picture_with_no_board_is_refused():
    noise = pygame.surfarray.make_surface(np.random.default_rng(1).integers(0, 256, (300, 300, 3)))
    paper = board(np.zeros((9, 9), int), CLASSIC)
    page = render.on_page(random.Random(1), pygame.Surface((10, 400)))
    for surface in (noise, paper, page, pygame.Surface((1, 1)), pygame.Surface((4000, 40))):
        with pytest.raises(GameError, match="no Minesweeper board"):
            read_picture(encoded(surface))


@pytest.mark.parametrize("seed", [23, 79, 85])
def test_a_ruled_table_is_no_board(seed):
    page = render.on_page(random.Random(seed), pygame.Surface((10, 400)))
    assert outcome(encoded(page, "jpg"), None) == "refused"


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp"])
def test_the_header_alone_refuses_a_huge_picture(extension):
    data = bytearray(encoded(pygame.Surface((8, 8)), extension))
    form, at = {"png": (">II", 16), "jpg": (">HH", data.find(b"\xff\xc0") + 5), "bmp": ("<ii", 18)}[extension]
    struct.pack_into(form, data, at, 8000, 7000)
    with pytest.raises(GameError, match="22 megapixels"):
        read_picture(bytes(data))


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp"])
def test_a_cut_file_is_refused(extension):
    data = encoded(board(game(), CLASSIC), extension)
    for length in (20, len(data) // 2):
        with pytest.raises(GameError, match="damaged"):
            read_picture(data[:length])


def test_a_text_is_no_picture():
    assert not is_picture(b"BMW club's board\n3x1x1\nH10\n")


def test_solve_and_convert_take_a_picture(tmp_path):
    tiles = every_tile()
    rows = str(Position(as_read(tiles), 0)).split()
    (tmp_path / "shot.png").write_bytes(encoded(board(tiles, CLASSIC)))
    solved = command("solve", "shot.png", "--mines", "50", "--json", folder=tmp_path)
    assert json.loads(solved.stdout)["position"] == rows
    convert = ["convert", "shot.png", "--whole-board"]
    assert command(*convert, "out.mine", "--mines", "50", folder=tmp_path).returncode == 0
    assert (tmp_path / "out.mine").read_text().split() == ["26x5x50", *rows]
    for words, cause in (
        ([*convert, "other.mine"], "--mines"),
        ([*convert, "out.mbf", "--mines", "50"], ".mine position"),
        (["convert", "shot.png", "other.mine", "--mines", "50"], "--whole-board"),
    ):
        refused = command(*words, folder=tmp_path)
        assert (refused.returncode, cause in refused.stderr) == (1, True)


def test_convert_writes_no_count_that_was_only_assumed(tmp_path):
    (tmp_path / "shot.png").write_bytes(encoded(board(game(), CLASSIC)))
    written = command("convert", "shot.png", "-", "--whole-board", folder=tmp_path).stdout
    assert written.split() == str(Position(as_read(game()), 0)).split()
