"""The programs that the window benchmark starts. Each prints the system's monotonic time after a frame.

Run as a script, so that start-up imports nothing but what is measured.
"""

import os
import sys
import time


def report(*values):
    print(time.monotonic(), *values, flush=True)


def bare(width, height, waking=""):
    """A pygame and numpy window with the game's own settings. It redraws at 60 Hz, or else on an event."""
    os.environ.update(OPENBLAS_NUM_THREADS="1", SDL_FRAMEBUFFER_ACCELERATION="0")
    import ctypes

    import numpy  # noqa: F401
    import pygame

    pygame.display.init()
    window, clock, wanted = pygame.Window("Bare", (int(width), int(height))), pygame.Clock(), True
    while True:
        for event in pygame.event.get():
            wanted |= event.type == pygame.MOUSEBUTTONUP
            if event.type == pygame.QUIT:
                return
        if wanted or not waking:
            window.get_surface().fill("gray")
            window.flip()
        if wanted:
            report()
        wanted = False
        if waking:
            ctypes.CDLL(pygame.base.__file__).SDL_WaitEventTimeout(None, 1000)
        else:
            clock.tick(60)


def game(*arguments, then_press=None):
    """The real game, reporting its first frame and the first after each key or release of a button."""
    from game.cli import main

    parse = main.parse
    main.parse = lambda arguments: (watch_frames(then_press), parse(arguments))[
        1
    ]  # once main has set the environment
    main.main(list(arguments))


def watch_frames(then_press):
    import pygame

    from game.shell.app import App

    handle, draw, wanted = App.handle, App.draw, [True]
    keys = [pygame.Event(pygame.KEYDOWN, key=getattr(pygame, then_press), mod=0)] if then_press else []

    def watched_handle(app, event):
        wanted[0] |= event.type == pygame.MOUSEBUTTONUP or (event.type == pygame.KEYDOWN)
        handle(app, event)

    def watched_draw(app):
        draw(app)
        if keys:
            pygame.event.post(keys.pop())
        elif wanted[0]:
            report(*app.screens.home.camera.view.topleft, *app.shell.window.surface.size)
        wanted[0] = False

    App.handle, App.draw = watched_handle, watched_draw


def game_without_saving(*arguments):
    from game.storage.one_game.saved_game import SavedGame

    SavedGame.due_in = lambda saved, now: None
    game(*arguments)


def game_without_effects(*arguments):
    from game.storage.settings import Settings

    Settings.animated = False
    game(*arguments)


def game_with_a_menu(*arguments):
    """F10 is waiting when the first frame is shown, as if the player were already pressing it."""
    game(*arguments, then_press="K_F10")


if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(sys.path[0]))  # noqa: PTH120
    globals()[sys.argv[1]](*sys.argv[2:])
