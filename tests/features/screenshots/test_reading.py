import io
import json
import random
import struct
import subprocess
import sys
import tracemalloc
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

from ...driver import BEGINNER
from ...needs import ROOT, need_samples
from . import render
from .render import as_read, board, encoded, outcome, own_tiles, read

CLASSIC = own_tiles("classic", 24)


def game(rows=9, columns=9):
    return render.position(random.Random(5), rows, columns)


def every_tile():
    """Each number with room for its mines, and then a flag and a question mark."""
    tiles = np.full((5, 26), Tile.COVERED, np.uint8)
    tiles[1, 1:24:3] = range(1, 9)
    tiles[3, 1:3] = Tile.FLAG, Tile.QUESTION
    return tiles


def doubted(surface):
    return [set(group) for group in read(encoded(surface))[0].doubts]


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


def test_the_real_screenshots_are_right():
    labelled = sorted(need_samples("pictures/real").glob("*.mine"))
    assert labelled
    for path in labelled:
        (reading,) = read(path.with_suffix(".png").read_bytes())
        rows = path.read_text().split()[1:]
        assert (str(Position(reading.tiles, 0)).split(), reading.doubts) == (rows, ()), path.name


@pytest.mark.parametrize("look", render.OWN_LOOKS + render.MODERN_LOOKS)
@pytest.mark.parametrize(
    ("size", "extension", "color_blind"),
    [(16, "png", False), (24, "bmp", True), (32, "jpg", False), (64, "png", True)],
)
def test_every_tile_of_our_looks_is_read(look, color_blind, size, extension):
    data = encoded(board(every_tile(), own_tiles(look, size, color_blind)), extension)
    assert outcome(data, as_read(every_tile())) == "right"


@pytest.mark.parametrize("look", render.OWN_LOOKS + render.MODERN_LOOKS)
@pytest.mark.parametrize("size", [24, 48])
def test_a_lost_game_shows_its_mines_and_the_explosion(look, size):
    tiles = render.position(random.Random(3), 12, 12, lost=True)
    tiles[tuple(np.argwhere(tiles == 2)[0])] = Tile.WRONG_FLAG
    assert outcome(encoded(board(tiles, own_tiles(look, size))), as_read(tiles)) == "right"


@pytest.mark.parametrize(
    ("draw", "count", "least"), [(render.screenshot, 30, 27), (render.other_screenshot, 21, 18)]
)
def test_other_styles_are_read_and_never_misread(draw, count, least):
    counts = Counter(outcome(*draw(seed, render.TUNED)) for seed in range(count))
    assert counts["right"] >= least
    assert not counts["misread"]


@pytest.mark.parametrize("look", ["classic", "modern-dark"])
def test_a_pointer_causes_a_question_at_worst(look):
    dice, counts = random.Random(2), Counter()
    for _ in range(15):
        surface = board(game(), own_tiles(look, 24))
        render.pointer(dice, surface, (dice.uniform(0, 190), dice.uniform(0, 190)))
        counts[outcome(encoded(surface), as_read(game()))] += 1
    assert set(counts) <= {"right", "asked"}


def test_the_lines_are_followed_where_the_first_squares_have_the_spare_pixels():
    tiles = game(12, 30)
    even, lefts = board(tiles, own_tiles("modern", 24)), np.cumsum([0] + [25] * 15 + [24] * 15).tolist()
    surface = pygame.Surface((lefts[-1], even.height))
    for column, left in enumerate(lefts[:-1]):
        surface.blit(
            pygame.transform.smoothscale(even.subsurface(24 * column, 0, 24, 288), (25, 288)), (left, 0)
        )
    (reading,) = read(encoded(surface))
    assert (reading.tiles.tolist(), reading.doubts) == (as_read(tiles).tolist(), ())
    assert np.abs(np.subtract(reading.column_edges, lefts)).max() <= 2


def redrawn(tile, images=CLASSIC):
    """That tile as a shape that the reader does not know."""
    image = images[Tile.COVERED if tile > 8 else 0].copy()
    for place in ((8, 8), (16, 9), (11, 16)):
        pygame.draw.circle(image, "#602060", place, 3)
    return [image if index == tile else each for index, each in enumerate(images)]


@pytest.mark.parametrize("tile", [2, Tile.FLAG])
def test_the_rules_tell_what_an_unknown_drawing_is(tile):
    tiles = as_read(render.position(random.Random(1), 16, 16))
    assert (tiles == tile).sum() > 5
    (reading,) = read(encoded(board(tiles, redrawn(tile))))
    assert reading.tiles.tolist() == tiles.tolist()
    assert tile not in {tiles[group[0]] for group in reading.doubts}


def replaced(tile, image):
    return [image if index == tile else each for index, each in enumerate(CLASSIC)]


def test_a_picture_on_every_covered_square_is_no_flag():
    tiles = as_read(every_tile())
    assert outcome(encoded(board(tiles, redrawn(Tile.COVERED))), tiles) == "right"


@pytest.mark.parametrize("has_red_flags", [False, True])
def test_a_blue_flag_may_be_a_question_mark(has_red_flags):
    tiles, blue = every_tile(), CLASSIC[Tile.FLAG].copy()
    pixels = pygame.surfarray.pixels3d(blue)
    pixels[:] = pixels[..., ::-1].copy()
    del pixels
    tiles[3, 1], tiles[3, 4:6] = Tile.FLAG if has_red_flags else Tile.COVERED, Tile.QUESTION
    found = outcome(encoded(board(tiles, replaced(Tile.QUESTION, blue))), as_read(tiles))
    assert found in (("right",) if has_red_flags else ("right", "asked"))


def test_flags_that_look_like_mines_are_told_by_their_places():
    tiles, image = as_read(render.position(random.Random(1), 16, 16)), CLASSIC[Tile.COVERED].copy()
    image.blit(CLASSIC[Tile.MINE], (4, 4), (4, 4, 17, 17))
    assert outcome(encoded(board(tiles, replaced(Tile.FLAG, image))), tiles) == "right"


@pytest.mark.parametrize("look", ["classic", "modern"])
@pytest.mark.parametrize("place", [(60, 50), (130, 110), (200, 230), (35, 180)])
def test_a_dialog_over_the_board_is_never_read_as_squares(look, place):
    tiles = as_read(game(16, 16))
    surface, box = board(tiles, own_tiles(look, 24)), pygame.Rect(place, (150, 80))
    pygame.draw.rect(surface, "gray40", surface.fill("#f0f0f0", box), 1)
    surface.blit(render.font("", 22).render("Play again?", True, "black"), box.move(8, 8))
    assert outcome(encoded(surface), tiles) in ("asked", "refused")


@pytest.mark.parametrize("seed", range(12))
def test_a_pointer_over_a_number_makes_no_flag_of_it(seed):
    dice, tiles = random.Random(seed), as_read(game())
    surface = board(tiles, render.invented_tiles(dice, render.TUNED, 28))
    row, column = dice.choice(np.argwhere(tiles == 1).tolist())
    render.pointer(dice, surface, (28 * column + dice.uniform(6, 12), 28 * row + dice.uniform(8, 14)))
    assert outcome(encoded(surface), tiles) in ("right", "asked")


@pytest.mark.parametrize("seed", [40016, 40506, 40590, 41031, 41535, 41829])
def test_a_board_with_no_lines_or_frame_has_its_whole_size(seed):
    assert outcome(*render.other_screenshot(seed, render.SET_ASIDE)) != "misread"


@pytest.mark.parametrize("seed", [30034, 30622, 40066, 42074])
def test_neither_a_margin_nor_lines_through_the_numbers_make_a_board(seed):
    assert outcome(*render.other_screenshot(seed, render.SET_ASIDE)) != "misread"


@pytest.mark.parametrize("seed", [30180, 30268, 30620, 40505])
def test_a_gloss_is_no_flag_and_a_red_flag_on_red_is_one(seed):
    assert outcome(*render.other_screenshot(seed, render.SET_ASIDE)) != "misread"


def test_a_few_dots_make_no_lost_game():
    surface = board(every_tile(), CLASSIC)
    for column in (8, 12, 16):
        pygame.draw.circle(surface, "green", (24 * column + 12, 24 * 4 + 12), 6)
    assert outcome(encoded(surface), as_read(every_tile())) in ("right", "asked")


def painted(tiles):
    """On a lawn, each tile is a few random strokes. A covered square's are faint."""
    dice, images = random.Random(1), [pygame.Surface((32, 32)) for _ in range(Tile.FLAG + 1)]
    for tile, image in enumerate(images):
        image.fill("#90d060")
        for color in ["#78b850"] * 3 if tile == Tile.COVERED else ["white", "#604020", "black"]:
            points = [(dice.randint(7, 25), dice.randint(7, 25)) for _ in range(4)]
            pygame.draw.lines(image, color, False, points, 2)
    return render.plain_window(random.Random(0), board(tiles, images), "#90d060", 32)


def test_the_rules_name_paintings_that_have_no_digits():
    tiles = as_read(render.position(random.Random(1), 16, 16))
    (reading,) = read(data := encoded(painted(tiles)))
    assert outcome(data, tiles) in ("right", "asked")
    assert not {tiles[group[0]] for group in reading.doubts} & {0, 1, 2, Tile.COVERED}


def test_paintings_that_obey_no_rules_are_refused():
    tiles = np.random.default_rng(1).choice([0, 1, 2, Tile.COVERED], (12, 12))
    assert outcome(encoded(painted(tiles)), tiles) == "refused"


def test_what_the_rules_leave_open_is_one_question():
    tiles = every_tile()
    tiles[3, 10::4] = 2
    assert doubted(board(tiles, redrawn(2))) == [
        {tuple(square) for square in np.argwhere(tiles == 2).tolist()}
    ]


def test_a_blank_beside_a_covered_square_is_doubtful():
    tiles = every_tile()
    tiles[3, 20] = 0
    assert doubted(board(tiles, CLASSIC)) == [{(3, 20)}]


def test_an_untouched_board_is_read():
    tiles = np.full((9, 9), Tile.COVERED)
    assert outcome(encoded(board(tiles, CLASSIC)), tiles) == "right"


@pytest.mark.parametrize("modern", [False, True])
@pytest.mark.parametrize(("dark", "color"), [(False, True), (True, False)])
def test_our_own_window_is_read(launch, modern, dark, color):
    driver = launch(board=BEGINNER)
    for name, value in (("modern", modern), ("dark", dark), ("color", color)):
        driver.services.settings.change(name, value)
    shown = driver.click(0, 8).flag(0, 0).shown
    driver.keys("Down")
    (reading,) = read(encoded(driver.surface))
    assert (reading.doubts, reading.unseen) == ((), ())
    assert str(Position(reading.tiles, 0)).split() == shown.split()


def test_a_large_board_is_read():
    tiles = game(60, 100)
    assert outcome(encoded(board(tiles, own_tiles("classic", 16))), as_read(tiles)) == "right"


def test_the_window_keeps_few_pixels_of_a_huge_board():
    draft = read_picture(encoded(board(game(60, 60), own_tiles("classic", 48)), "bmp"))
    assert np.prod(draft.picture.size) < 6_000_000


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
    tiles[3:, 23:] = [[1, 1, 1], [1, 5, 1]]
    data = encoded(board(tiles, CLASSIC))
    assert (4, 24) in read_picture(data, 50).doubtful
    for whole, cause in ((True, "cannot be read for certain"), (False, "cut from a larger board")):
        with pytest.raises(GameError, match=rf"{cause}.*\[4, 24\]"):
            draft_in("shot.png", data, 50, whole)


def test_a_hidden_square_is_doubtful():
    surface = board(game(), CLASSIC)
    surface.fill("orange", (96, 96, 24, 24))
    assert (4, 4) in read_picture(encoded(surface)).doubtful


def test_a_colored_mark_leaves_a_square_covered():
    surface = board(every_tile(), CLASSIC)
    surface.blit(render.glyph("", True, "2", "orange", 14), (24 * 10 + 7, 24 * 4 + 5))
    pygame.draw.circle(surface, "green", (24 * 14 + 12, 24 * 3 + 12), 5)
    assert outcome(encoded(surface), as_read(every_tile())) == "right"


@pytest.mark.parametrize("look", ["classic", "modern"])
@pytest.mark.parametrize("part", [(0, 0, 216, 204), (0, 0, 200, 216), (10, 0, 206, 216), (0, 16, 216, 200)])
def test_a_board_cut_through_its_squares_is_refused(look, part):
    with pytest.raises(GameError, match=r"cut off.*Try"):
        read(encoded(board(game(), own_tiles(look, 24)).subsurface(part)))


@pytest.mark.parametrize(
    ("look", "size", "place"),
    [("classic", 24, (300, 20)), ("classic", 24, (33, 290)), ("modern", 32, (290, 250))],
)
def test_two_boards_are_both_read(look, size, place):
    page, other = pygame.Surface((620, 580)), render.position(random.Random(8), 8, 9)
    page.fill("white")
    page.blit(board(game(), CLASSIC), (20, 20))
    assert len(read(encoded(page))) == 1
    page.blit(board(other, own_tiles(look, size)), place)
    found = [reading.tiles.tolist() for reading in read(encoded(page))]
    assert found == [as_read(game()).tolist(), as_read(other).tolist()]


def on_white(*surfaces):
    page = pygame.Surface(
        (sum(each.width + 40 for each in surfaces), max(each.height for each in surfaces) + 40)
    )
    page.fill("white")
    lefts = np.cumsum([20] + [each.width + 40 for each in surfaces]).tolist()
    page.blits([(each, (left, 20)) for each, left in zip(surfaces, lefts, strict=False)])
    return encoded(page)


def test_an_untouched_board_beside_one_in_play_is_offered_second():
    untouched = board(np.full((16, 16), Tile.COVERED), own_tiles("classic", 32))
    found = read(on_white(untouched, board(game(), CLASSIC)))
    assert [reading.tiles.shape for reading in found] == [(9, 9), (16, 16)]


def test_a_cut_board_does_not_hide_a_whole_one():
    page = pygame.image.load(
        io.BytesIO(on_white(board(game(), CLASSIC), board(game(16, 30), own_tiles("classic", 32))))
    )
    assert outcome(encoded(page.subsurface(0, 0, page.width - 70, page.height)), as_read(game())) == "right"


@pytest.mark.parametrize("look", ["classic", "modern"])
@pytest.mark.parametrize("side", [3, 4, 5])
def test_the_margin_does_not_join_a_small_board(look, side):
    for seed in range(6):
        tiles, page = (
            as_read(render.position(random.Random(seed), side, side)),
            pygame.Surface((24 * side + 96,) * 2),
        )
        page.fill("#bebebe")
        page.blit(board(tiles, own_tiles(look, 24)), (48, 48))
        assert outcome(encoded(page), tiles) != "misread"


def test_a_very_wide_picture_takes_little_memory():
    data = encoded(board(np.zeros((4, 2500), int), own_tiles("classic", 16)))
    tracemalloc.start()
    outcome(data, None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6


def test_round_squares_are_found_wherever_they_lie():
    tiles = as_read(game(16, 16))
    for top in range(0, 12, 2):
        page = pygame.Surface((430, 430))
        page.blit(board(tiles, own_tiles("modern-dark", 24)), (20, 20 + top))
        assert outcome(encoded(page), tiles) == "right"


def test_numbers_that_are_only_colors_are_read_by_the_rules():
    tiles, images = as_read(render.position(random.Random(1), 16, 16)), [each.copy() for each in CLASSIC]
    for number, color in enumerate(render.CLASSIC_NUMBERS.split(), 1):
        images[number] = CLASSIC[0].copy()
        images[number].fill(f"#{color}", (7, 7, 11, 11))
    (reading,) = read(data := encoded(board(tiles, images)))
    assert outcome(data, tiles) in ("right", "asked")
    assert not {tiles[group[0]] for group in reading.doubts} & {0, 1, 2, Tile.COVERED}


@pytest.mark.parametrize("seed", [61030, 61078, 61096, 61114, 61197])
def test_the_tip_of_a_pointer_changes_no_flag_or_number(seed):
    assert outcome(*render.other_screenshot(seed, render.SET_ASIDE, pointed=True)) != "misread"


def test_a_refusal_says_what_was_seen_and_what_to_try():
    paper = board(np.full((7, 9), Tile.COVERED), own_tiles("modern", 24))
    huge = board(game(101, 101), own_tiles("classic", 16))
    for surface, words in (
        (pygame.Surface((300, 300)), r"no grid of numbers and covered squares\. Try"),
        (paper, r"grid of 7 by 9 shows no numbers.*open a square"),
        (huge, r"more than 10,000 squares: it is 101 by 101\. Try"),
    ):
        with pytest.raises(GameError, match=words):
            read(encoded(surface, "bmp"))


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


def test_solve_says_that_a_board_is_cut_if_its_numbers_need_more_of_it(tmp_path):
    (tmp_path / "shot.png").write_bytes(encoded(board(game(16, 16)[:, :10], CLASSIC)))
    assert "cut from a larger board" in command("solve", "shot.png", "--mines", "30", folder=tmp_path).stderr


def test_convert_writes_no_count_that_was_only_assumed(tmp_path):
    (tmp_path / "shot.png").write_bytes(encoded(board(game(), CLASSIC)))
    written = command("convert", "shot.png", "-", "--whole-board", folder=tmp_path).stdout
    assert written.split() == str(Position(as_read(game()), 0)).split()
