"""The Help menu's dialogs: About, and the pages of help.txt, with a search that filters them as one types.

A line that begins with `Keywords:` is not shown. It lists what people call the subject of its page.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import pygame

from ... import VERSION
from ...ui.command import Menu, plain
from ...ui.geometry import Point, Size
from ...ui.sprites import load_icon
from ...ui.system.input import LEFT, Input, InputKind, shown_key
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Row
from ...ui.widgets.page import Page
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField
from ...ui.widgets.widget import Widget

USING_HELP = "Using Help"
SIDE_BY_SIDE = 480  # the width of a window that has room for the topics and the page at once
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
    """It fits the window as it is. In a narrow one, the topics and the page take turns."""

    def __init__(
        self, menus: Sequence[Menu], files: Sequence[Path], *, title: str = "", searching: bool = False
    ) -> None:
        self.pages = help_pages(menus, files)
        self.titles = list(self.pages)
        self.search = TextField("Search", changed=self._filter, longest=80)
        self.topics = Table("Topics", [Field("")], lambda index: [self.titles[index]], lines=24, width=160)
        self.topics.empty_text = NOTHING_FOUND[0]
        self.topics.on_select = self._show_page
        self.page = Page(height_of=self.topics)
        self.topics.on_open = self._read
        self._back = Button("Topics", self._list_topics, least=0)
        self._top, self._panes = Row(Label("Search:"), self.search), Row(self.topics, self.page)
        self._reading = bool(title)  # whether it is the page's turn
        self._pressed: Point = (-1, -1)
        body = [self._top, self._panes]
        super().__init__("Minesweeper Help", body, [Button("Close", self.close)], 580)
        self.form.focus = self.search if searching else self.topics
        self.topics.fill(len(self.titles), self.titles.index(title) if title else 0)
        self._show_page()

    @property
    def text_target(self) -> TextField:
        return self.search

    def needed_size(self, theme: Theme, limit: Size) -> Size:
        return 0, 0

    def arrange(self, theme: Theme, window: pygame.Rect) -> None:
        narrow = self.topics.stretches = window.width < theme.px(SIDE_BY_SIDE)
        turn: Widget = self.page if self._reading else self.topics
        self._panes.children = [turn] if narrow else [self.topics, self.page]
        self._top.children = [self._back] * (narrow and self._reading) + [*self._top.children[-2:]]
        if self.form.focus not in [*self.form.root.leaves()]:
            self.form.focus = turn
        super().arrange(theme, window)
        if self.topics not in self._panes.children:  # the keys still reach it from the search field
            self.topics.place(theme, self.page.rect)

    def handle(self, event: Input) -> bool:
        if event.kind in (InputKind.TEXT, InputKind.COMPOSITION) and event.text.strip():
            self.form.focus = self.search
        elif event.presses(LEFT):
            self._pressed = event.pos
        elif event.releases(LEFT) and self._panes.children == [self.topics] and self.titles:
            # Not at the press, which may begin a finger's drag through the list.
            row = self.topics.row_rect(self.topics.selected).clip(self.topics.scroller.view)
            if row.collidepoint(self._pressed) and row.collidepoint(event.pos):
                super().handle(event)  # the list lets go of the pointer
                self._read()
                return True
        return super().handle(event)

    def handle_key(self, event: Input) -> bool:
        if event.key in ("PageUp", "PageDown"):
            return self._panes.children[-1].handle(event)
        if self.form.focus is self.search and event.key in ("Up", "Down", "Enter"):
            return self.topics.handle(event)
        if self.form.focus is self.page and event.key in ("Left", "Backspace"):
            self._list_topics()
            return True
        return super().handle_key(event)

    def _read(self) -> None:
        self._reading, self.form.focus = True, self.page

    def _list_topics(self) -> None:
        self._reading, self.form.focus = False, self.topics

    def _filter(self) -> None:
        self.titles = matching_titles(self.pages, sought_words(self.search.text))
        self.topics.fill(len(self.titles))
        self._reading = False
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
