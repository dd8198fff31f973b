"""Bring the catalogs up to date with the source, and compile them: python -m tests.catalogs [NEW_CODE]"""

import io
import sys
import tomllib
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.shell.dialogs.help import reworded
from game.ui.languages import CATALOGS

GAME = CATALOGS.parent
KEYWORDS = {"tr": (1,), "tr_n": (1, 2), "tr_in": ((1, "c"), 2)}
MENU_LETTER = "& comes before the letter that chooses this item, which no other item of its menu may have."


def _from_source(file):
    for _, words, comments, context in extract_from_file(
        "python", file, KEYWORDS, ["Translators:"], None, True
    ):
        yield words, context, [" ".join(comments)] * bool(comments) + [MENU_LETTER] * ("&" in words)


def _from_help(file):
    found, text = [], file.read_text(encoding="utf-8")
    reworded(text, lambda context, words: found.append((context, words)) or words)
    for context, words in found:
        if f"\n# {words}\n" in f"\n{text}":
            title = words
        columns = ["A row of a table, whose two columns | divides."] * (" | " in words)
        yield words, context or None, [f'Help, on the page "{title}".', *columns]


def _from_course(file):
    for name, chapter in tomllib.loads(file.read_text(encoding="utf-8")).items():
        for page in (*chapter["show"], *chapter["puzzle"], chapter["game"]):
            for key in filter(page.get, ("say", "task", "won")):
                yield page[key], None, [f'The course, in the chapter "{name}".']


@cache
def template():
    """Every message of the game. It names files without their lines, which would change at every edit."""
    catalog = Catalog(project="Minesweeper", charset="utf-8")
    for pattern, read in ("*.py", _from_source), ("help.txt", _from_help), ("chapters.toml", _from_course):
        for file in sorted(GAME.rglob(pattern), key=lambda file: file.as_posix()):
            for words, context, comments in read(file):
                place = file.relative_to(GAME.parent).as_posix(), None
                message = catalog.add(words, None, [place], auto_comments=comments, context=context)
                message.flags -= {"python-format"}  # "50% of" is no blank
    return catalog


def key_of(message):
    return message.context, message.id


def messages(catalog):
    return [message for message in catalog if message.id]


def file_of(code):
    return CATALOGS / code / "LC_MESSAGES/minesweeper.po"


def codes():
    return sorted(file.parents[1].name for file in CATALOGS.glob("*/LC_MESSAGES/minesweeper.po"))


def read(code):
    with file_of(code).open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def compiled(catalog):
    write_mo(buffer := io.BytesIO(), catalog, use_fuzzy=False)
    return buffer.getvalue()


def write(code, catalog):
    """A changed message keeps its old translation, marked as needing work, if it is much like the old one."""
    created = catalog.creation_date
    catalog.update(template())
    catalog.creation_date = created
    for message in messages(catalog):
        message.flags -= {"python-format"}
    file_of(code).parent.mkdir(parents=True, exist_ok=True)
    with file_of(code).open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)
    file_of(code).with_suffix(".mo").write_bytes(compiled(read(code)))


def new_catalog(code):
    header = "# Minesweeper. docs/contributing/languages.md says how to work on this file."
    return Catalog(
        code, project="Minesweeper", version="", header_comment=header, fuzzy=False, charset="utf-8"
    )


if __name__ == "__main__":
    for code in sorted({*codes(), *sys.argv[1:]}):
        write(code, read(code) if file_of(code).exists() else new_catalog(code))
        todo = sum(
            each.fuzzy or not all(each.string if each.pluralizable else [each.string])
            for each in messages(read(code))
        )
        print(f"{code}: {len(template()):,} messages, {todo:,} to translate")
