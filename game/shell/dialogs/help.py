"""The Help menu's dialogs: About, and the pages of help.txt, with a search that filters them as one types.

A line that begins with `Keywords:` is not shown. It lists what people call the subject of its page.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import pygame

from ... import VERSION
from ...ui.command import Menu, plain
from ...ui.geometry import Size
from ...ui.sprites import load_icon
from ...ui.system.input import Input, InputKind, shown_key
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Row
from ...ui.widgets.page import Page
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField
from ...ui.widgets.widget import Widget

USING_HELP = "Using Help"
NOTHING_FOUND = "Nothing found", "No page holds all of those words. Try fewer, or shorter ones."
_KEYWORDS = re.compile(r"^Keywords:(.*)\n", re.MULTILINE)
_FILLER = re.compile(r"a|an|am|are|can|do|does|how|i|i'm|im|is|it|me|my|of|the|to|what|what's|where|why")


def sought_words(query: str) -> list[str]:
    """Those that say what a question is about: "stuck" of "I am stuck!"."""
    words = [word.strip('.,!?"“”') or word for word in query.lower().replace("’", "'").split()]
    return [word for word in words if not _FILLER.fullmatch(word)] or words


def matching_titles(sources: dict[str, str], words: list[str]) -> list[str]:
    """The pages that hold all the words. Those with them in the title or the keywords come first."""

    def relevance(title: str) -> tuple[int, int]:
        subject = " ".join([title, *_KEYWORDS.findall(sources[title])]).lower().split()
        begun = sum(any(each.startswith(word) for each in subject) for word in words)
        return begun, sum(word in subject for word in words)

    texts = {title: f"{title} {body}".replace("Keywords:", "").lower() for title, body in sources.items()}
    found = [title for title, text in texts.items() if all(word in text for word in words)]
    return sorted(found, key=relevance, reverse=True)


def help_pages(menus: Sequence[Menu], files: Sequence[Path]) -> dict[str, str]:
    """Each page as written, by its title. Those in the `files` are the features'.

    The list of shortcuts is made from the menus, so it is never stale.
    """
    shortcuts = "\n\n".join(
        f"## {plain(menu.label)}\n\n" + "\n".join(lines)
        for menu in menus
        if (
            lines := [
                f"{', '.join(each.keys)} | {plain(each.label)}" for each in menu.commands() if each.keys
            ]
        )
    )
    text = Path(__file__).with_name("help.txt").read_text(encoding="utf-8").replace("{shortcuts}", shortcuts)
    text = text.replace("{features}", "\n".join(file.read_text(encoding="utf-8") for file in files))
    pages = (page.partition("\n") for page in shown_key(f"\n{text}").split("\n# ")[1:])
    return {title: body for title, _, body in pages}


class HelpDialog(Dialog):
    def __init__(
        self, menus: Sequence[Menu], files: Sequence[Path], *, title: str = "", searching: bool = False
    ) -> None:
        self.pages = help_pages(menus, files)
        self.titles = list(self.pages)
        self.search = TextField("Search", changed=self._filter, longest=80)
        self.topics = Table("Topics", [Field("")], lambda index: [self.titles[index]], lines=18, width=160)
        self.topics.on_select = self._show_page
        self.page = Page(height_of=self.topics)
        self.topics.on_open = self._focus_page
        body = [Row(Label("Search:"), self.search), Row(self.topics, self.page)]
        super().__init__("Minesweeper Help", body, [Button("Close", self.close)], 580)
        self.form.focus = self.search if searching else self.topics
        self.topics.fill(len(self.titles), self.titles.index(title) if title else 0)
        self._show_page()

    @property
    def text_target(self) -> TextField:
        return self.search

    def handle(self, event: Input) -> bool:
        if event.kind in (InputKind.TEXT, InputKind.COMPOSITION) and event.text.strip():
            self.form.focus = self.search
        return super().handle(event)

    def handle_key(self, event: Input) -> bool:
        if event.key in ("PageUp", "PageDown"):
            return self.page.handle(event)
        if self.form.focus is self.search and event.key in ("Up", "Down", "Enter"):
            return self.topics.handle(event)
        return super().handle_key(event)

    def _focus_page(self) -> None:
        self.form.focus = self.page

    def _filter(self) -> None:
        self.titles = matching_titles(self.pages, sought_words(self.search.text))
        self.topics.fill(len(self.titles))
        self._show_page()

    def _show_page(self) -> None:
        if self.titles:
            title = self.titles[self.topics.selected]
            self.page.show(title, _KEYWORDS.sub("", self.pages[title]), sought_words(self.search.text))
        else:
            self.page.show(*NOTHING_FOUND, [])


class AboutDialog(Dialog):
    def __init__(self) -> None:
        words = Column(Label("Minesweeper", "bold"), Label(f"Version {VERSION}"), gap=2)
        body = [Row(_Icon(), words, gap=12), Label("It works offline and uploads nothing.")]
        super().__init__("About Minesweeper", body, [Button("OK", self.close)], 222)


class _Icon(Widget):
    role = "image"
    name = "A mine"

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(48), theme.px(48)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        icon = pygame.transform.smoothscale(load_icon(), self.rect.size)
        surface.blit(pygame.transform.grayscale(icon) if self.theme.gray else icon, self.rect)
