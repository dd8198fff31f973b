"""The player's settings. Each is a row of its own, so windows that change different ones never clash."""

import json
from dataclasses import dataclass, field, fields
from typing import Any

from ..core.printable import printable
from ..core.record import NO_NAME
from ..core.rules import Grade, Level, Rules, is_custom_size
from .database import Database


@dataclass(repr=False)  # each method that is made costs every start some time
class Settings:
    board: tuple[int, int, int] = Level.BEGINNER.value
    square_size: int = 0  # fixed by zooming; with 0 the board fills the window
    fitted_size: int = 0  # the squares' size when the window was last resized, for the next level to keep
    text_size: int = 100  # percent
    language: str = ""  # a catalog's code, or nothing for the system's
    strip: bool = True
    message_area: bool = True
    sound: bool = False
    volume: int = 70
    color: bool = True
    dark: bool = False
    modern: bool = False
    effects: bool = True
    just_xp: bool = False  # which overrides modern, effects, strip and message_area
    color_blind: bool = False
    marks: bool = True
    one_click_chord: bool = False
    opening: bool = True
    flag_limit: bool = True
    no_guess: Grade | None = None
    resume: bool = True
    verdicts: bool = True
    figures: bool = False
    my_games_details: bool = False
    name_asked: bool = False
    name: str = NO_NAME
    last_folder: str = ""
    # x, y, width, height, maximized, full screen, and what that size was chosen for
    window: tuple[Any, ...] = ()
    database: Database | None = field(default=None, compare=False)

    def change(self, name: str, value: object) -> None:
        """Change a setting and store it. Plain assignment holds for this window alone."""
        if getattr(self, name) != value:
            setattr(self, name, value)
            if self.database:
                save_setting(self.database, name, value)

    def take_merged(self) -> None:
        """Follow the settings that a merge has brought, which are those that were never chosen here."""
        stored = load_settings(self.database) if self.database else self
        for setting in fields(self):
            if getattr(self, setting.name) == setting.default:
                setattr(self, setting.name, getattr(stored, setting.name))

    @property
    def animated(self) -> bool:
        return self.effects and not self.just_xp

    def rules(self, size: tuple[int, int, int]) -> Rules:
        return Rules(*size, opening=self.opening, flag_limit=self.flag_limit, grade=self.no_guess)


def load_settings(database: Database) -> Settings:
    """A stored value that makes no sense gives way to the default."""
    stored = dict(database.query("SELECT name, value FROM settings"))
    for name, text in stored.items():
        _remember(database, name, text)
    settings = Settings(database=database)
    for setting in fields(Settings):
        try:
            value = json.loads(stored[setting.name])
        except (KeyError, TypeError, ValueError, RecursionError):
            continue
        value = tuple(value) if isinstance(value, list) else value
        if setting.name == "no_guess":
            settings.no_guess = next((grade for grade in Grade if grade == value), None)
        elif type(value) is type(setting.default) and _is_allowed(setting.name, value):
            setattr(settings, setting.name, value)
    settings.name = printable(settings.name)
    return settings


def save_setting(database: Database, name: str, value: object) -> None:
    row = (name, json.dumps(value))
    _remember(database, *row)
    database.writer.submit_sql(("setting", name), "REPLACE INTO settings VALUES (?, ?)", row)


def _remember(database: Database, name: str, text: str) -> None:
    sql = "INSERT OR IGNORE INTO settings VALUES (?, ?)"
    database.restorers["setting", name] = lambda db: db.execute(sql, (name, text))


def _is_allowed(name: str, value: Any) -> bool:
    match name:
        case "board":
            return [type(number) for number in value] == [int] * 3 and is_custom_size(value)
        case "square_size" | "fitted_size":
            return value in range(16, 161)
        case "text_size":
            return value in range(100, 201)
        case "window":
            kinds = [type(part) for part in value]
            return kinds == [int] * 4 + [bool, bool, str] and all(abs(part) < 2**15 for part in value[:4])
        case "volume":
            return value in range(101)
    return True
