"""The screen: its tabs and commands, and keeping each tab up with the games and the filter."""

from functools import partial
from typing import Any

import pygame

from ...core.progress import without_report
from ...core.text import sentences, tr
from ...jobs.jobs import Job
from ...play.screen import the_game
from ...shell.dialogs.common import ProgressDialog
from ...shell.menus import offered
from ...shell.screen import Screen
from ...shell.shell import Shell
from ...storage.one_game.summaries import GRADE_CODES
from ...ui.command import SEPARATOR, Command, Menu, plain
from ...ui.geometry import Size
from ...ui.system.input import Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, CheckBox, Label
from ...ui.widgets.layout import Flow, Group, Spring
from ...ui.widgets.scrolling import Scroller
from ...ui.widgets.widget import Form
from ..replay.actions import watch_stored, watch_unfinished
from .deletion import ask_to_delete
from .filters import FilterBar
from .game_filter import GameFilter
from .history import HistoryTab, can_continue
from .names import NamesDialog, NewNames
from .overview import OverviewTab
from .reading import PATIENCE_S, SummariesReader
from .records import RecordsTab
from .summaries import UNFINISHED, BoardSize, Trait
from .tab import Tab
from .tab_bar import TabBar
from .tab_view import TabView
from .tip import Tip

WANTED_SIZE = (940, 620)

Board = tuple[BoardSize | None, int | None]  # a size and a grade, as the filters have them
ALL_BOARDS = None, None


class MyGamesScreen(Screen):
    name = tr("My Games")

    def __init__(self, shell: Shell, tab: str) -> None:
        """Until the player chooses a board, History has all, and the other tabs that of the game in play."""
        self._shell, self._services = shell, (services := shell.services)
        rules = the_game(shell).board.rules
        self._usual_board: Board = rules.size, GRADE_CODES[rules.grade]
        self._has_taken_summaries = False
        self._new_names = NewNames(shell)
        self._history_buttons = _buttons(shell, "my_games.history")
        self._added_tabs = [make(shell) for feature in services.features for make in feature.tabs]
        self._make_tabs()
        titles = {each.id: each.name for each in self.tabs.values()}
        self.tab_bar = TabBar(tr("Pages"), titles, tab, self._follow_tab_bar)
        self.details = CheckBox(
            tr("Filters and speed figures"), services.settings.my_games_details, self.show_details
        )
        self.tip = Tip()
        self.status = Label(style="faint")
        self.status.role, self.status.stretches = "status", True
        close = Button(tr("Close"), partial(shell.request, "close"), least=60)
        self._top = Flow(self.tab_bar, Spring(), self.details, *_buttons(shell, "my_games.top"), close, gap=5)
        self._reader = SummariesReader(services.database, services.jobs)
        self._question: Job | None = None
        self._chosen = GameFilter()
        self._said, self._warns = "", False
        self.form = Form(Group())
        self.show_tab(tab)
        services.database.writer.wait(PATIENCE_S)

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.tab_bar.value]

    def _make_tabs(self) -> None:
        """With new filters, so that none goes on working while it is hidden."""
        shell, details = self._shell, self._services.settings.my_games_details
        self.history = HistoryTab(self._services.database, shell.request, [*self._history_buttons], details)
        watch = partial(shell.request, "my_games.watch")
        tabs: list[Tab[Any]] = [OverviewTab(watch, details), RecordsTab(watch, details), self.history]
        self.tabs: dict[str, Tab[Any]] = {each.id: each for each in tabs + self._added_tabs}
        self.filters = FilterBar(shell.open)
        self._offered_board: Board = ALL_BOARDS

    def show_details(self, shown: bool) -> None:
        self._services.settings.change("my_games_details", shown)
        self.details.checked = shown
        self._make_tabs()
        self.filters.follow(self._reader.summaries)
        self._outdate_tabs()
        self.show_tab(self.tab_bar.value)
        self.form.focus = self.details

    def show_tab(self, tab_id: str) -> None:
        self.leave()
        self.tab_bar.value = tab_id
        tab = self.tab
        self._offer_board()
        self.filters.children = [*self.filters.drop_downs, *tab.filters]
        self.form.focus = tab.first_focus or self.tab_bar
        filters = self.filters if self.details.checked else None
        self.view = TabView(self._top, filters, tab, self.status, self.tip, self.form)
        self.scroller: Scroller = self.view.scroller
        self.children = [*self.view.parts, self.tip]

    def _follow_tab_bar(self, tab_id: str) -> None:
        self.show_tab(tab_id)
        if not self.form.held:  # the arrow keys must be able to go on to the next
            self.form.focus = self.tab_bar

    def menu(self) -> Menu:
        def show(tab: Tab[Any]) -> Command:
            tab_id = tab.id
            action = partial(self.show_tab, tab_id)
            return Command(
                f"my_games.{tab_id}", tab.label, action, tab.keys, checked=lambda: self.tab.id == tab_id
            )

        def select_all() -> None:
            self.history.table.mark_all()

        def lists_games() -> bool:
            return self.tab is self.history and self.history.game is not None

        return Menu(
            tr("&My Games"),
            *map(show, self.tabs.values()),
            Command("my_games.next_tab", tr("&Next Tab"), self._show_next_tab, ["Ctrl+Tab", "Ctrl+PageDown"]),
            Command(
                "my_games.details",
                tr("&Filters and Speed Figures"),
                self.details.action,
                checked=lambda: self.details.checked,
            ),
            SEPARATOR,
            Command("my_games.watch", tr("&Watch"), self._watch, (), lambda: self.tab.game),
            Command(
                "my_games.continue", tr("Contin&ue"), self._go_on, (), lambda: can_continue(self.tab.game)
            ),
            Command("my_games.select_all", tr("Select &All"), select_all, ["Ctrl+A"], lists_games),
            # A Mac's delete key is Backspace.
            Command(
                "my_games.delete", tr("&Delete…"), self._ask_to_delete, ["Delete", "Backspace"], lists_games
            ),
            SEPARATOR,
            Command(
                "my_games.names",
                tr("&My Names…"),
                self._change_names,
                (),
                lambda: self._reader.summaries.players,
            ),
            SEPARATOR,
            *offered(self._shell, "my_games.top"),
            *offered(self._shell, "my_games.history"),
        )

    def tell(self, text: str) -> None:
        self._said, self._warns = text, False

    def warn(self, text: str) -> None:
        self._said, self._warns = text, True

    def leave(self) -> None:
        for tab in self.tabs.values():
            tab.leave()

    def discard(self) -> None:
        """Its widgets refer to each other, so the summaries are let go of here."""
        self._reader.close()
        if self._question:
            self._question.cancel()
        for tab in self.tabs.values():
            tab.found = None

    def _show_next_tab(self) -> None:
        ids = list(self.tabs)
        self.show_tab(ids[(ids.index(self.tab.id) + 1) % len(ids)])

    def _ask_to_delete(self) -> None:
        ask_to_delete(self._shell, *self.history.to_delete(), self.warn)

    def _change_names(self) -> None:
        self._shell.open(NamesDialog(self._services.database, self._reader.summaries.players, only_new=False))

    def _watch(self) -> None:
        if (game := self.tab.game) and game.outcome == "unfinished":
            watch_unfinished(self._shell, game.id, daily=Trait.DAILY in game.traits)
        elif game:
            watch_stored(self._shell, game.id)

    def _go_on(self) -> None:
        if game := self.tab.game:
            the_game(self._shell).go_on_with(game.id)

    # Following the summaries and the filter.

    @property
    def busy(self) -> bool:
        waits = self._question or (self.tab.outdated and self._reader.has_read)
        return bool(waits) or self._reader.busy or self.tab.busy

    def update(self) -> bool:
        # While many games are deleted, to read what is left again and again would only slow that down.
        deleting = isinstance(self._shell.dialog, ProgressDialog) and self._services.jobs.busy
        if changed := not deleting and self._reader.update():
            self._take_summaries()
        changed |= not self._reader.busy and self._new_names.ask()
        if self._chosen != (chosen := self.filters.chosen):
            self._chosen = chosen
            self._outdate_tabs()
        (tab := self.tab).update()
        if not self._question and tab.outdated and self._reader.has_read:
            work, tab.outdated = partial(without_report, tab.question(self._reader.summaries, chosen)), False
            self._question = self._services.jobs.on_thread(work, partial(self._show, tab), self._fail)
            self._question.ended.wait(PATIENCE_S)
        return changed

    def _show(self, tab: Tab[Any], found: object) -> None:
        """If the widget with the focus is replaced, the one in its place takes over."""
        self._question, before = None, [*tab.meanings]
        tab.show(found)
        self.tip.drop_option()
        successors = dict(zip(before, tab.meanings, strict=False))
        if self.form.focus in successors and self.form.focus not in tab.meanings:
            self.form.focus = successors[self.form.focus]

    def _fail(self, cause: str) -> None:
        self._question = None
        self.warn(cause)

    def _take_summaries(self) -> None:
        summaries = self._reader.summaries
        if not self._has_taken_summaries:
            self._has_taken_summaries = True
            if (summaries.outcome[GameFilter(*self._usual_board).rows(summaries)] == UNFINISHED).all():
                self._usual_board = ALL_BOARDS
            self._offer_board()
        self._new_names.follow(summaries.players)
        self.filters.follow(summaries)
        self._outdate_tabs()

    def _offer_board(self) -> None:
        """A board that the player chose stands."""
        if self._has_taken_summaries and self.filters.chosen[:2] == self._offered_board:
            self._offered_board = ALL_BOARDS if self.tab is self.history else self._usual_board
            self.filters.choose_board(*self._offered_board)

    def _outdate_tabs(self) -> None:
        for tab in self.tabs.values():
            tab.outdated = True

    # Input, layout and drawing.

    @property
    def holds_pointer(self) -> bool:
        return self.form.held or self.scroller.held

    @property
    def moving(self) -> bool:
        return any(each.moving for each in self.view.scrolling)

    def step(self) -> None:
        for each in self.view.scrolling:
            each.step()

    def handle(self, event: Input) -> bool:
        if event.kind in (InputKind.PRESS, InputKind.KEY):
            self._said = ""
        return self.view.handle(event)

    def wanted_size(self, limit: Size) -> Size:
        theme = self._shell.theme
        return min(theme.px(WANTED_SIZE[0]), limit[0]), min(theme.px(WANTED_SIZE[1]), limit[1])

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self.place(theme, rect)
        self.tab.follow_focus(self.form.focus)
        for button, command in self._history_buttons.items():
            button.enabled = self.tab is self.history and bool(command.enabled())
        self._update_status()
        self.view.arrange(theme, rect, beside_menus)

    def _update_status(self) -> None:
        reader = self._reader
        trouble = self._shell.notice.text or reader.failure
        usual = self.tab.summary if reader.has_read else tr("Reading the games…")
        self.status.name = sentences(trouble, self._said) or usual
        self.status.style = "warning" if trouble or (self._said and self._warns) else "faint"

    def draw(self, surface: pygame.Surface, focused: bool = True) -> None:
        surface.fill(self.theme.colors.chrome, self.rect)
        self.view.draw(surface)


def show_my_games(shell: Shell, tab: str = "overview") -> None:
    if isinstance(screen := shell.screens.beneath or shell.screens.current, MyGamesScreen):
        screen.show_tab(tab)
    else:
        the_game(shell).save()
        screen = MyGamesScreen(shell, tab)
    shell.screens.show(screen)


def _buttons(shell: Shell, place: str) -> dict[Button, Command]:
    commands = Menu("", *offered(shell, place)).commands()
    return {Button(plain(each.label), partial(shell.request, each.id), least=60): each for each in commands}
