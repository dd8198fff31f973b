"""Help: the pages of help.txt, with a search that filters them as one types."""

from collections.abc import Sequence
from pathlib import Path

from ...ui.command import Menu, plain
from ...ui.system.input import Input, InputKind, shown_key
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Row
from ...ui.widgets.page import Page
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField

USING_HELP = "Using Help"
NOTHING_FOUND = "Nothing found", "No page holds all of those words. Try fewer, or shorter ones."


def help_pages(menus: Sequence[Menu]) -> dict[str, str]:
    """Each page's text by its title. The list of shortcuts is made from the menus, so it is never stale."""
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
    pages = (page.partition("\n") for page in shown_key(f"\n{text}").split("\n# ")[1:])
    return {title: body for title, _, body in pages}


class HelpDialog(Dialog):
    def __init__(self, menus: Sequence[Menu], *, title: str = "", searching: bool = False) -> None:
        self._pages = help_pages(menus)
        self.titles = list(self._pages)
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
        words = self.search.text.lower().split()
        texts = {title: f"{title} {text}".lower() for title, text in self._pages.items()}
        self.titles = [title for title, text in texts.items() if all(word in text for word in words)]
        self.topics.fill(len(self.titles))
        self._show_page()

    def _show_page(self) -> None:
        if self.titles:
            title = self.titles[self.topics.selected]
            self.page.show(title, self._pages[title], self.search.text.lower().split())
        else:
            self.page.show(*NOTHING_FOUND, [])
