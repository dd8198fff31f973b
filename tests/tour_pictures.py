"""Pictures of the tour's stops: python -m tests.tour_pictures CODE FOLDER [--text 200] [--modern]

It also prints what is untranslated or does not fit. CODE may be `made-up`.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pygame

from game.ui.fonts import Font
from game.ui.languages import codes

from .tour import MADE_UP, walk

SHEET = 1900, 1400


def save_sheets(pictures, folder):
    """The pictures side by side, each under its name, on as many sheets as they need."""
    font, sheets, (x, y), lowest = Font(14), [], SHEET, 0
    for name, picture in pictures.items():
        if x + picture.width > SHEET[0]:
            x, y = 0, lowest
        if not sheets or (y and y + font.height + picture.height > SHEET[1]):
            sheets.append(pygame.Surface(SHEET))
            x = y = lowest = 0
        font.draw(sheets[-1], name, "white", topleft=(x, y))
        placed = sheets[-1].blit(picture, (x, y + font.height))
        x, lowest = placed.right + 4, max(lowest, placed.bottom + 4)
    for number, sheet in enumerate(sheets, 1):
        pygame.image.save(sheet, folder / f"sheet-{number:02}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", choices=[MADE_UP, *codes()])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--text", type=int, default=100, metavar="PERCENT")
    parser.add_argument("--modern", action="store_true")
    options, pictures = parser.parse_args(), {}
    options.folder.mkdir(parents=True, exist_ok=True)

    def take_picture(name, game):
        name = f"{len(pictures) + 1:03}-{name.replace(' ', '-')}"
        pictures[name] = game.surface.copy()
        pygame.image.save(pictures[name], options.folder / f"{name}.png")

    with tempfile.TemporaryDirectory() as home:
        faults = walk(options.code, Path(home), options.text, options.modern, take_picture)
    pygame.font.init()
    save_sheets(pictures, options.folder)
    print(*faults, f"{len(pictures)} stops, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
