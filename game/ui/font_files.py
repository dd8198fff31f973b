"""Finding and opening the system's fonts. Few have both Latin and East Asian, so each script has one."""

import mmap
import os
from functools import cache
from importlib import import_module
from pathlib import Path

import pygame

_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_MAC, _LINUX = Path("/System/Library/Fonts"), Path("/usr/share/fonts")
_CHINESE = "microsoftyahei,hiraginosansgb,notosanscjksc,notosanssc,sourcehansanssc,sourcehansanscn,"
_CHINESE += "wenquanyimicrohei,wenquanyizenhei,droidsansfallback,simsun,arialunicodems"
FAMILIES = {  # by the script
    "Latn": "tahoma,segoeui,dejavusans,notosans,liberationsans,verdana,arial",
    "Hans": _CHINESE,
    "Kore": "malgungothic,applesdgothicneo,notosanscjkkr,nanumgothic,undotum," + _CHINESE,
    "Hebr": "tahoma,dejavusans,notosanshebrew,liberationsans,arial",
    "Arab": "tahoma,dejavusans,notosansarabic,notonaskharabic,geezapro,arial",
}
# Asking the system for its fonts takes 25 ms or more, so first look in the usual places: regular, and bold.
USUAL_FILES = {
    "Latn": [
        (_WINDOWS, "tahoma.ttf", "tahomabd.ttf"),
        (_MAC / "Supplemental", "Tahoma.ttf", "Tahoma Bold.ttf"),
        (_LINUX / "truetype/dejavu", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ],
    "Hans": [
        (_WINDOWS, "msyh.ttc", "msyhbd.ttc"),
        (_LINUX / "opentype/noto", "NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ],
}
_FIRST_OFFSET = 12  # in a collection of fonts, whose header ends with each font's place in the file


@cache
def open_face(script: str, pixels: int, bold: bool) -> pygame.font.Font | None:
    """None if the system has no font for the script."""
    try:
        if not (file := _font_file(script, bold)):
            return None
        is_collection = script == "Hans" and file.suffix == ".ttc"
        return pygame.font.Font(_with_chinese_first(file) if is_collection else file, pixels)  # type: ignore[arg-type]
    except (OSError, pygame.error):
        return None


@cache
def _font_file(script: str, bold: bool) -> Path | None:
    usual = (folder / names[bold] for folder, *names in USUAL_FILES.get(script, ()))
    file = next(filter(Path.is_file, usual), None) or pygame.font.match_font(FAMILIES[script], bold)
    return Path(file) if file else None


def _with_chinese_first(file: Path) -> mmap.mmap:
    """pygame opens only a collection's first font, and Noto's is Japanese. So it gets an altered view."""
    with file.open("rb") as stream:
        view = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
    place = _FIRST_OFFSET + 4 * _chinese_index(file, int.from_bytes(view[_FIRST_OFFSET - 4 : _FIRST_OFFSET]))
    view[_FIRST_OFFSET : _FIRST_OFFSET + 4] = view[place : place + 4]
    return view


@cache
def _chinese_index(file: Path, fonts: int) -> int:
    freetype = import_module("pygame.freetype")  # which English starts without
    freetype.init()
    return next(
        (each for each in range(fonts) if freetype.Font(file, font_index=each).name.endswith(" SC")), 0
    )
