"""Finding and opening the system's fonts. Few have both Latin and East Asian, so each script has one."""

import mmap
import os
import struct
from functools import cache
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
# These have both scripts. Asked for Tahoma, pygame may offer FreeSans, which has no Arabic.
USUAL_FILES["Hebr"] = USUAL_FILES["Arab"] = USUAL_FILES["Latn"]
_FIRST_START = 12  # a collection's header ends with the count of its fonts, and then where each starts


@cache
def open_face(script: str, pixels: int, bold: bool) -> pygame.font.Font | None:
    """None if the system has no font for the script."""
    try:
        if not (file := _font_file(script, bold)):
            return None
        is_collection = script == "Hans" and file.suffix == ".ttc"
        return pygame.font.Font(_with_chinese_first(file) if is_collection else file, pixels)  # type: ignore[arg-type]
    except (OSError, ValueError, struct.error, pygame.error):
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
    (count,) = struct.unpack_from(">I", view, _FIRST_START - 4)
    for start in struct.unpack_from(f">{count}I", view, _FIRST_START):
        entry = view.find(b"name", start)  # in its list of tables
        names, length = struct.unpack_from(">II", view, entry + 8)
        if " SC".encode("utf-16-be") in view[names : names + length]:
            struct.pack_into(">I", view, _FIRST_START, start)
            break
    return view
