"""The Help menu's dialogs: About, and the pages of help.txt, with a search that filters them as one types.

A line that begins with `Keywords:` is not shown. It lists what people call the subject of its page.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from ... import VERSION
from ...core.text import ENGLISH, current_language, joined, listed, tr, tr_in, translated
from ...ui.command import Menu, plain
from ...ui.geometry import Point, Size
from ...ui.languages import TITLE
from ...ui.sprites import load_icon
from ...ui.system.input import CTRL_NAME, LEFT, Input, InputKind, shown_key
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Row
from ...ui.widgets.page import Page
from ...ui.widgets.table import Field, Table
from ...ui.widgets.text_field import TextField
from ...ui.widgets.widget import Widget

USING_HELP = tr("Using Help")
SIDE_BY_SIDE = 480  # the width of a window that has room for the topics and the page at once
NOTHING_FOUND = tr("Nothing found"), tr("No page holds all of those words. Try fewer, or shorter ones.")
SEARCH_WORDS = "words that lead a search to the page of Help above; give your players' own"
_KEYWORDS = re.compile(r"^Keywords:(.*)\n", re.MULTILINE)
_FILLER = tr_in(
    "words that a search of Help leaves out of a question",
    "a an am are can do does how i i'm im is it me my of the to what what's where why",
)


def sought_words(query: str) -> list[str]:
    """Those that say what a question is about: "stuck" of "I am stuck!"."""
    filler, query = translated(_FILLER).split(), query.lower().replace("’", "'")
    for word in filler:
        if unicodedata.east_asian_width(word[0]) == "W" and query.strip() != word:  # set off by no spaces
            query = query.replace(word, " ")
    words = [word.strip('.,!?"“”„«»，。！？') for word in query.split()]
    return [word for word in words if word and word not in filler] or query.split()


def matching_titles(sources: dict[str, str], words: list[str]) -> list[str]:
    """The pages that hold all the words. Those with them in the title or the keywords come first."""

    def relevance(title: str) -> tuple[int, int]:
        subject = " ".join([title, *_KEYWORDS.findall(sources[title])]).lower().split()
        begun = sum(any(each.startswith(word) for each in subject) for word in words)
        return begun, sum(word in subject for word in words)

    texts = {title: f"{title} {body}".replace("Keywords:", "").lower() for title, body in sources.items()}
    found = [title for title, text in texts.items() if all(word in text for word in words)]
    if not found:  # Chinese sets no spaces, and most of its words have two characters
        words = re.findall("(?=([\u4e00-\u9fff]{2}))", " ".join(words))
        held = {title: sum(word in text for word in words) for title, text in texts.items()}
        found = sorted(filter(held.get, texts), key=held.__getitem__, reverse=True)
    return sorted(found, key=relevance, reverse=True)


def help_pages(menus: Sequence[Menu], files: Sequence[Path]) -> dict[str, str]:
    """Each page in the player's language, by its title. Those in the `files` are the features'.

    The list of shortcuts is made from the menus, so it is never stale.
    """
    own, *others = (
        reworded(file.read_text(encoding="utf-8"), lambda *message: translated(tr_in(*message)))
        for file in (Path(__file__).with_name("help.txt"), *files)
    )
    text = "\n" + own.replace("{features}", "\n".join(others))
    text = text.replace(translated(CTRL_NAME), translated(shown_key("Ctrl")))
    text = text.replace("{shortcuts}", "\n\n".join(filter(None, map(_shortcuts, menus))))
    pages = (page.partition("\n") for page in text.split("\n# ")[1:])
    return {title: body for title, _, body in pages}


def reworded(source: str, say: Callable[[str, str], str]) -> str:
    """A file of pages, with `say(context, words)` for each title, paragraph and other line of words."""

    def line(match: re.Match[str]) -> str:
        return match[1] + say(SEARCH_WORDS if match[1] == "Keywords: " else "", match[2])

    blocks = (
        each if re.match(r"[#>{]|.* \| ", each) else " ".join(each.split()) for each in source.split("\n\n")
    )
    return re.sub(r"^(#+ |Keywords: |)([^>{\n].*)", line, "\n\n".join(blocks), flags=re.MULTILINE) + "\n"


def _shortcuts(menu: Menu) -> str:
    keyed = ((listed(map(shown_key, each.keys)), plain(each.label)) for each in menu.commands() if each.keys)
    lines = "\n".join(translated(joined(" | ", each)) for each in keyed)
    return lines and f"## {translated(plain(menu.label))}\n\n{lines}"


class HelpDialog(Dialog):
    """It fits the window as it is. In a narrow one, the topics and the page take turns."""

    def __init__(
        self, menus: Sequence[Menu], files: Sequence[Path], *, title: str = "", searching: bool = False
    ) -> None:
        self.pages = help_pages(menus, files)
        self.titles = list(self.pages)
        self.search = TextField(tr("Search"), changed=self._filter, longest=80)
        self.topics = Table(
            tr("Topics"), [Field("")], lambda index: [self.titles[index]], lines=24, width=160
        )
        self.topics.empty_text = NOTHING_FOUND[0]
        self.topics.on_select = self._show_page
        self.page = Page(height_of=self.topics)
        self.topics.on_open = self._read
        self._back = Button(tr("Topics"), self._list_topics, least=0)
        self._top, self._panes = Row(Label(tr("Search:")), self.search), Row(self.topics, self.page)
        self._reading = bool(title)  # whether it is the page's turn
        self._pressed: Point = (-1, -1)
        body = [self._top, self._panes]
        super().__init__(tr("Minesweeper Help"), body, [Button(tr("Close"), self.close)], 580)
        self.form.focus = self.search if searching else self.topics
        self.topics.fill(len(self.titles), self.titles.index(translated(title)) if title else 0)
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
        words = Column(Label(TITLE, "bold"), Label(tr("Version {version}", version=VERSION)), gap=2)
        body = [Row(_Icon(), words, gap=12), Label(tr("It works offline and uploads nothing."))]
        if current_language() is not ENGLISH:
            body.append(
                Label(
                    tr("This translation was made by a language model. No native speaker has checked it yet.")
                )
            )
        super().__init__(tr("About Minesweeper"), body, [Button(tr("OK"), self.close)], 222)


class _Icon(Widget):
    role = "image"
    name = tr_in("the game's icon", "A mine")

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(48), theme.px(48)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        icon = pygame.transform.smoothscale(load_icon(), self.rect.size)
        surface.blit(pygame.transform.grayscale(icon) if self.theme.gray else icon, self.rect)
