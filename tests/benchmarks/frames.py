"""The cost of a frame in the real window."""

import statistics
from functools import partial

import pygame

from game.ui.system.sdl import take_events

from ..driver import Driver
from ..window.desktop import wait_for
from .probes import desktop_and_folder
from .report import median_ms, within

FRAME = "one frame at 60 Hz", 1000 / 60
WIDEST_IN_A_FRAME = 1920  # pixels; well beyond it, even a bare window takes longer to resize


def scrolling_ms(folder, rows, columns):
    game = Driver(
        "--rows",
        rows,
        "--columns",
        columns,
        "--mines",
        rows * columns // 6,
        "--square-size",
        16,
        "--data-dir",
        folder,
    )
    game.click(5, 5).stored()
    ways = iter([1, -1] * 150)
    taken = median_ms(lambda: game.wheel(0, next(ways)), 300)
    game.exit()
    return taken


def started_expert(folder):
    game = Driver("--level", "expert", "--seed", 1, "--data-dir", folder)
    game.send(*take_events()).click(8, 15).stored()
    return game


def maximized_ms(desktop, folder):
    game = started_expert(folder)
    desktop.run("wmctrl", "-r", "Minesweeper", "-b", "add,maximized_vert,maximized_horz")
    wait_for(lambda: game.send(*take_events()).surface.width == 3840, "a maximized window")
    taken = median_ms(lambda: game.send(pygame.Event(pygame.WINDOWEXPOSED)), 100)
    game.exit()
    return taken


def drag_step_ms(desktop, widths, draw):
    """From the events of a new size to its frame. Each step needs sprites of a size not yet made."""
    taken = []
    for width in widths:
        desktop.run("wmctrl", "-r", "Minesweeper", "-e", f"0,0,0,{width},{width * 5 // 9}")
        events = []
        while not any(event.type == pygame.WINDOWRESIZED for event in events):
            events += wait_for(take_events, "the new size")
        taken.append(median_ms(partial(draw, *events), 1))
    return statistics.median(taken)


def drag_steps_ms(desktop, folder, widths):
    """Ours, and a bare window's: SDL makes a new surface at each step, whose first use is slow."""
    game = started_expert(folder)
    ours = drag_step_ms(desktop, widths, game.send)
    game.exit()
    bare = pygame.Window("Minesweeper", resizable=True)
    theirs = drag_step_ms(desktop, widths, lambda *_: (bare.get_surface().fill("gray"), bare.flip()))
    bare.destroy()
    return ours, theirs


def measure():
    with desktop_and_folder() as (_, folder):
        huge, small = (scrolling_ms(folder / "scrolled", *shape) for shape in ((1000, 1000), (60, 120)))
        yield within(
            "A frame while scrolling 1000 × 1000", huge, "60 × 120, which just fills the view", small, 1.2
        )
    with desktop_and_folder("3840x2160") as (desktop, folder):
        yield within("A full frame, Expert maximized at 4K", maximized_ms(desktop, folder / "max"), *FRAME, 1)
        for least, most in ((800, 1920), (1920, 3600)):
            ours, bare = drag_steps_ms(desktop, folder / f"drag{least}", range(least, most, 40))
            what = f"A step of a drag-resize, {least} to {most} pixels wide"
            yield within(what, ours, "bare window that fills itself", bare, None)
            if most <= WIDEST_IN_A_FRAME:
                yield within("The same", ours, *FRAME, 1)
