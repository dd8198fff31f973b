import pygame
import pytest

from game.core.highlights import Highlights
from game.ui.board.board_view import BoardPicture, draw_board

BOARD = "*....\n.*.*.\n.....\n..S.."


@pytest.mark.parametrize("size", [16, 48])
def test_every_figure_and_supposition_looks_different_without_color(launch, size):
    game = launch("--square-size", size, board=BOARD)
    marks = [Highlights(), Highlights(safe=[(1, 2)]), Highlights(mines=[(1, 2)])]
    marks += [Highlights(remaining=[((2, 2), left)]) for left in range(8)]
    marks += [Highlights(supposed=[((1, 2), mine)]) for mine in (False, True)]
    marks += [Highlights(earlier_supposed=[((1, 2), mine)]) for mine in (False, True)]
    pictures, camera = set(), game.screen.camera
    for each in marks:
        surface = pygame.Surface(camera.view.bottomright)
        draw_board(surface, game.shell.theme, camera, BoardPicture(game.play.board.tiles, highlights=each))
        pictures.add(pygame.image.tobytes(pygame.transform.grayscale(surface), "RGB"))
    assert len(pictures) == len(marks)
