"""The programs that the window benchmark starts. Each prints the system's monotonic time after a frame.

Run as a script, so that start-up imports nothing but what is measured.
"""

import os
import sys
import time


def report(*values):
    print(time.monotonic(), *values, flush=True)


def bare(width, height):
    """A pygame and numpy window that redraws at 60 Hz. It gets the game's own environment settings."""
    os.environ.update(OPENBLAS_NUM_THREADS="1", SDL_FRAMEBUFFER_ACCELERATION="0")
    import numpy  # noqa: F401
    import pygame

    pygame.display.init()
    window, clock, wanted = pygame.Window("Bare", (int(width), int(height))), pygame.Clock(), True
    while True:
        for event in pygame.event.get():
            wanted |= event.type == pygame.MOUSEBUTTONUP
            if event.type == pygame.QUIT:
                return
        window.get_surface().fill("gray")
        window.flip()
        if wanted:
            report()
        wanted = False
        clock.tick(60)


def game(*arguments):
    """The real game, reporting its first frame and the first after each release of a button."""
    from game.cli import main

    parse = main.parse
    main.parse = lambda arguments: (watch_frames(), parse(arguments))[1]  # once main has set the stage
    main.main(list(arguments))


def watch_frames():
    import pygame

    from game.app import App

    handle, draw, wanted = App.handle, App.draw, [True]

    def watched_handle(app, event):
        wanted[0] |= event.type == pygame.MOUSEBUTTONUP
        handle(app, event)

    def watched_draw(app):
        draw(app)
        if wanted[0]:
            report(*app.play.camera.view.topleft, *app.stage.window.surface.size)
        wanted[0] = False

    App.handle, App.draw = watched_handle, watched_draw


def game_without_saving(*arguments):
    from game.screens.keeper import Keeper

    Keeper.due_in = lambda keeper: None
    game(*arguments)


if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(sys.path[0]))  # noqa: PTH120
    globals()[sys.argv[1]](*sys.argv[2:])
