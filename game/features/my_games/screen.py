"""The screen: tabs and filters above, the tab in front, and its buttons and a status line below."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame

from ...core.progress import without_report
from ...jobs.jobs import Job
from ...play.screen import the_game
from ...shell.dialogs.common import ProgressDialog
from ...shell.menus import offered
from ...shell.screen import Screen
from ...shell.shell import Shell
from ...storage.one_game.summaries import GRADE_CODES
from ...ui.command import SEPARATOR, Command, Menu, plain
from ...ui.geometry import Size
from ...ui.shapes import clipped
from ...ui.system.input import Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, CheckBox, Label
from ...ui.widgets.drop_down import DropDown, OptionList
from ...ui.widgets.layout import Column, Flow, Group, Spring
from ...ui.widgets.picker import Picker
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
SHORT = 400

Board = tuple[BoardSize | None, int | None]  # a size and a grade, as the filters have them
ALL_BOARDS = None, None


class MyGamesScreen(Screen):
    name = "My Games"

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
        self.tab_bar = TabBar("Pages", titles, tab, self._follow_tab_bar)
        self.details = CheckBox(
            "Filters and speed figures", services.settings.my_games_details, self.show_details
        )
        self.tip = Tip()
        self.status = Label(style="faint")
        self.status.role, self.status.stretches = "status", True
        close = Button("Close", partial(shell.request, "close"), least=60)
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
        self.tip.clear()
        tab = self.tab
        self._offer_board()
        self.filters.children = [*self.filters.drop_downs, *tab.filters]
        self._head = Column(self._top, self.filters, gap=6) if self.details.checked else self._top
        self._foot = Column(tab.buttons, self.status, gap=4)
        self.children = [self._head, tab, self._foot, self.tip]
        self.form.root = Group(self._head, tab, self._foot)
        self.form.focus = tab.first_focus or self.tab_bar
        self.scroller: TabView = TabView(tab, self.form.focus)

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
            "&My Games",
            *map(show, self.tabs.values()),
            Command("my_games.next_tab", "&Next Tab", self._show_next_tab, ["Ctrl+Tab", "Ctrl+PageDown"]),
            Command(
                "my_games.details",
                "&Filters and Speed Figures",
                self.details.action,
                checked=lambda: self.details.checked,
            ),
            SEPARATOR,
            Command("my_games.watch", "&Watch", self._watch, (), lambda: self.tab.game),
            Command("my_games.continue", "Contin&ue", self._go_on, (), lambda: can_continue(self.tab.game)),
            Command("my_games.select_all", "Select &All", select_all, ["Ctrl+A"], lists_games),
            # A Mac's delete key is Backspace.
            Command("my_games.delete", "&Delete…", self._ask_to_delete, ["Delete", "Backspace"], lists_games),
            SEPARATOR,
            Command(
                "my_games.names", "&My Names…", self._change_names, (), lambda: self._reader.summaries.players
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

    # Input.

    @property
    def _open_drop_down(self) -> tuple[DropDown[Any], OptionList] | None:
        drop_downs = (each for each in self.filters.children if isinstance(each, DropDown))
        return next(((each, each.open_list) for each in drop_downs if each.open_list), None)

    @property
    def holds_pointer(self) -> bool:
        return self.form.held or self.scroller.held

    @property
    def moving(self) -> bool:
        return any(each.moving for each in self._scrolling)

    def step(self) -> None:
        for each in self._scrolling:
            each.step()

    @property
    def _scrolling(self) -> Sequence[Form | Scroller | OptionList]:
        return self.form, self.scroller, *(self._open_drop_down or ())[1:]

    def handle(self, event: Input) -> bool:
        origin = self.scroller.origin
        used = self._pass_on(event)
        if self.scroller.origin != origin:
            self.tip.clear()
        elif event.kind in (InputKind.MOTION, InputKind.PRESS):
            in_view = self.tab.walk() if self.scroller.view.collidepoint(event.pos) else ()
            terms = (each for each in in_view if each in self.tab.meanings or isinstance(each, Picker))
            filters = self.filters.children if self.details.checked else ()
            used |= self.tip.point(event.pos, [*filters, *terms]) and event.kind is InputKind.MOTION
        return used

    def _pass_on(self, event: Input) -> bool:
        if event.kind in (InputKind.PRESS, InputKind.KEY):
            self._said = ""
        if (opened := self._open_drop_down) and opened[1].handle(event):
            return True
        if not self.form.held and event.kind is not InputKind.WHEEL and self.scroller.handle(event):
            return True
        # What has scrolled under the head or the foot must not be hit.
        beside = event.kind in (InputKind.PRESS, InputKind.WHEEL) and not self.scroller.view.collidepoint(
            event.pos
        )
        self.form.root.children = [self._head, self._foot] if beside else [self._head, self.tab, self._foot]
        try:
            used = self.form.handle(event)
        finally:
            self.form.root.children = [self._head, self.tab, self._foot]
        return used or self.scroller.handle_reading(event)

    # Layout and drawing.

    def wanted_size(self, limit: Size) -> Size:
        theme = self._shell.theme
        return min(theme.px(WANTED_SIZE[0]), limit[0]), min(theme.px(WANTED_SIZE[1]), limit[1])

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self.place(theme, rect)
        tab, focus, gap = self.tab, self.form.focus, theme.px(6)
        tab.follow_focus(focus)
        for button, command in self._history_buttons.items():
            button.enabled = tab is self.history and bool(command.enabled())
        self._update_status()
        inside = rect.inflate(-2 * theme.gap, -gap)
        self._head.place(theme, inside.move_to(height=self._head.measure(theme, inside.width)[1]))
        self._place_foot(theme, inside, beside_menus)
        top = self._head.rect.bottom + gap
        room = inside.move_to(y=top, height=max(self._foot.rect.top - gap - top, 0))
        self.scroller.fit(theme, room, gap)
        self.scroller.follow_focus(focus, by_pointer=self.form.held)
        self.tip.follow_focus(focus)
        if opened := self._open_drop_down:
            opened[1].arrange(theme, opened[0].rect, rect)
            self.tip.clear()
        self.tip.arrange(theme, {**self.filters.meanings, **tab.meanings}, rect)

    def _place_foot(self, theme: Theme, inside: pygame.Rect, beside_menus: pygame.Rect) -> None:
        """A short window has no line to spare, so the status goes beside the menus if it fits there."""
        width = theme.font.width(self.status.name)
        aside = inside.height < theme.px(SHORT) and width + 2 * theme.gap <= beside_menus.width
        below = self.tab.buttons if aside else self._foot
        height = max(below.measure(theme, inside.width)[1], 0 if aside else theme.font.height)
        self._foot.place(theme, inside.move_to(y=inside.bottom - height, height=height))
        if aside:
            corner = beside_menus.move(-theme.gap, 0).midright
            self.status.place(theme, pygame.Rect(0, 0, width, theme.font.height).move_to(midright=corner))

    def _update_status(self) -> None:
        reader = self._reader
        trouble = self._shell.notice.text or reader.failure
        usual = self.tab.summary if reader.has_read else "Reading the games…"
        self.status.name = " ".join(filter(None, (trouble, self._said))) or usual
        self.status.style = "warning" if trouble or (self._said and self._warns) else "faint"

    def draw(self, surface: pygame.Surface, focused: bool = True) -> None:
        surface.fill(self.theme.colors.chrome, self.rect)
        for part, area in (
            (self.tab, self.scroller.view),
            (self._head, self.rect),
            (self._foot, surface.get_rect()),
        ):
            with clipped(surface, area):
                for widget in part.leaves():
                    if widget.rect.colliderect(area):
                        widget.draw(surface, widget is self.form.focus)
        with clipped(surface, self.scroller.view):
            self.tip.draw_mark(surface)
        self.scroller.draw(surface)
        if self.tip.name:
            self.tip.draw(surface, False)
        if opened := self._open_drop_down:
            opened[1].draw(surface, True)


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
