"""The study board. Like any editor it has a current square, on which every key and menu item acts."""

from collections.abc import Sequence
from functools import partial

import pygame

from ...core.board import Board
from ...core.errors import GameError
from ...core.grid import Square
from ...core.highlights import NO_HIGHLIGHTS
from ...core.moves import OPENING_ACTIONS, Move
from ...core.position import Draft, Position, Tile
from ...core.session import Session
from ...core.text import sentences, tr, tr_in
from ...formats.boards.text import write_position
from ...play.screen import the_game
from ...shell import files
from ...shell.background import in_background
from ...shell.bands import STRIP_MARGIN
from ...shell.board_screen import BoardScreen
from ...shell.menus import offered
from ...shell.shell import Shell
from ...ui.board.board_view import BoardPicture, draw_outline
from ...ui.command import SEPARATOR, Command, Menu, plain
from ...ui.geometry import Size
from ...ui.shapes import clipped, draw_symbol
from ...ui.system.clipboard import copy_text
from ...ui.system.input import LEFT, RIGHT, Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Button
from ...ui.widgets.layout import Row, Spring
from ...ui.widgets.message import Link
from . import assessment
from .adviser import Adviser
from .editor import Editor, SizeDialog
from .palette import WHAT_IF, TilePalette, Toolbar
from .picture_panel import PicturePanel
from .questions import WhatIsThisDialog
from .stroke import Stroke

BUTTONS = {
    "study.undo": tr("Undo"),
    "study.redo": tr("Redo"),
    "study.size": tr("Size…"),
    "close": tr("Close"),
}
# Translators: F and C are keys, which stay the same in every language.
HOW_TO_DRAW = tr(
    "Choose a tile above and click or drag over its squares, or type the rows: 0 to 8, F for a flag, "
    "C for covered. You can also paste or drop a position."
)
WHAT_A_TOOL_DOES: dict[int, str] = {
    WHAT_IF: tr("A click on a covered square now shows what it may hold."),
    Tile.COVERED: tr("A click or a drag now covers squares."),
    Tile.FLAG: tr("A click or a drag now flags squares."),
    **{number: tr("A click or a drag now sets squares to {number}.", number=number) for number in range(9)},
}
PLAYING_OUT = tr(
    "The mines are in one of the layouts that fit. This game is unranked, and not in your statistics."
)


class StudyScreen(BoardScreen):
    name = tr("Study")
    edits_squares = True

    def __init__(self, shell: Shell, draft: Draft) -> None:
        undo, redo, size, close = (
            Button(name, partial(shell.request, command), least=40) for command, name in BUTTONS.items()
        )
        self.palette = TilePalette(lambda _: None)
        self._toolbar = Toolbar(self.palette, Row(undo, redo, size, Spring(), close, gap=3))
        super().__init__(shell, self._toolbar, face_command="study.hint")
        self.editor, self.adviser = Editor(draft), Adviser(shell.services.jobs, self.say)
        self.shows_odds = self.shows_picture = True
        self._picture_panel = PicturePanel(self.camera, self.input)
        self._stroke: Stroke | None = None
        self._undo_button, self._redo_button = undo, redo
        self._shown: Draft | None = None
        self._tried: Square | None = None  # where a number of "What if?" was just set
        self.load(draft)

    def menu(self) -> Menu:
        editor, adviser = self.editor, self.adviser

        def setter(tile: int, label: str, *keys: str) -> Command:
            return Command(f"study.set_{tile}", label, partial(self.type_tile, tile), keys)

        def doubts() -> bool:
            return bool(editor.draft.doubts)

        return Menu(
            tr("&Study"),
            Command("study.hint", tr("&Hint"), self.hint, ["H"]),
            Command("study.what_if", tr("&What If?"), self.what_if, ["W"]),
            Command(
                "study.odds", tr("O&dds"), self.toggle_odds, ["Shift+O"], checked=lambda: self.shows_odds
            ),
            Command(
                "study.why", tr("Wh&y Was It Lost?"), adviser.explain_loss, ["Y"], lambda: adviser.has_verdict
            ),
            SEPARATOR,
            *offered(self.shell, "study.sources"),
            Menu(
                tr("&Edit"),
                Command(
                    "study.undo",
                    tr("&Undo"),
                    lambda: self._follow(editor.undo()),
                    ["Ctrl+Z"],
                    lambda: editor.done,
                ),
                Command(
                    "study.redo",
                    tr("Re&do"),
                    lambda: self._follow(editor.redo()),
                    ["Ctrl+Y", "Ctrl+Shift+Z"],
                    lambda: editor.undone,
                ),
                Command("study.size", tr("&Size and Mines…"), self.ask_size, ["S"]),
                Command("study.cover_all", tr("Cover A&ll"), self.cover_all),
                SEPARATOR,
                Command("study.next_doubt", tr("Ask About the &Next Doubt…"), self.ask, ["N"], doubts),
                Command("study.accept", tr("&Accept Doubtful Squares"), self.accept, ["A"], doubts),
            ),
            Menu(
                tr("Se&t Square"),
                setter(Tile.COVERED, tr_in("what a square shows", "&Covered"), "C", "Shift+C", ".", "Delete"),
                setter(Tile.FLAG, tr_in("what a square shows", "&Flag"), "F", "Shift+F"),
                *(setter(number, f"&{number}", str(number)) for number in range(9)),
            ),
            SEPARATOR,
            Command("study.play_out", tr("&Play It Out"), self.play_out, ["P"]),
            Menu(
                tr("&File"),
                files.open_command(self.shell),
                *offered(self.shell, "study"),
                Command("study.save", tr("&Save Position…"), self.save_position, ["Ctrl+S"]),
                Command("study.copy", tr("&Copy Position"), self.copy_position, ["Ctrl+C", "Ctrl+Shift+C"]),
                Command("paste", tr("&Paste"), partial(files.paste, self.shell), ["Ctrl+V"]),
            ),
        )

    def views(self) -> list[Command]:
        def toggle() -> None:
            self.shows_picture = not self.shows_picture

        return [
            Command(
                "study.picture",
                tr("&Screenshot"),
                toggle,
                ["V"],
                lambda: self.editor.draft.picture,
                checked=lambda: self.panel() is not None,
            )
        ]

    # Ways out.

    def save_position(self) -> None:
        files.save(self.shell, "position", (".mine",), write_position(self._position()), self.tell)

    def copy_position(self) -> None:
        copy_text(write_position(self._position()))
        self.say(tr("The position is copied."))

    def play_out(self) -> None:
        def begin(session: Session) -> None:
            (play := the_game(self.shell).come_forward()).begin(session, abandon=False)
            play.say(PLAYING_OUT, [Link(tr("Back to study"), "study_last")])

        work = partial(assessment.deal, self._position(), int(self.services.random.integers(2**63)))
        # Counting the layouts reports no progress, so even a small board could outlast a frame.
        in_background(self.shell, tr_in("work under way", "Dealing"), work, begin, may_be_short=False)

    def _position(self) -> Position:
        draft = self.editor.draft
        if draft.unseen:
            raise GameError(tr("Confirm the board's size and mines first."))
        if draft.mines is None:
            raise GameError(tr("Set the number of mines first."))
        if draft.doubts:
            raise GameError(tr("Say what the doubtful squares are first."))
        return Position(draft.tiles, draft.mines)

    # Edits.

    def load(self, draft: Draft) -> None:
        """In place of the last one, which Undo brings back."""
        self.editor.replace(draft)
        self._follow()
        self.palette.value, self._stroke = WHAT_IF, None
        if draft.lost and draft.lost.hit:  # which the message speaks of, and a large board could hide
            self._go_to(draft.lost.hit[0])
        if draft.tiles.min() == Tile.COVERED and draft.settled and not (draft.picture or draft.lost):
            self.palette.value, self.input.cursor = 1, (0, 0)
            links = [Link(plain(each.label), each.id) for each in offered(self.shell, "study.sources")]
            self.say(HOW_TO_DRAW, links)

    def make(self, move: Move) -> None:
        if (square := move.square) is None:
            return
        self.input.cursor = square
        if move.action not in OPENING_ACTIONS:
            self._set(square, self._flag_toggled(square))
        elif self.palette.value == WHAT_IF:
            self.what_if()
        else:
            self._set(square, self.palette.value)

    def type_tile(self, tile: int) -> None:
        """Set the current square and move on, as in a text. A number that is only tried stays in view."""
        square = self.input.cursor
        tried = square == self.adviser.asked_about and self.board.tile(square) >= Tile.COVERED > tile
        if tried:
            self.editor.try_number(square, tile)
            self._follow()
        else:
            self._set(square, tile)
        self._go_to(square if tried else self._beside(square, 1))
        self._tried = square if tried else None

    def ask(self) -> None:
        """The next thing that the odds wait for, if any. An answer leads to the question after it."""

        def answer(squares: Sequence[Square], tile: int) -> None:
            self.editor.set(squares, tile)
            self._follow()
            self.ask()

        if (draft := self.editor.draft).doubts:
            self._go_to(draft.doubts[0].squares[0])
            self.shell.open(WhatIsThisDialog(draft, answer))
        elif not draft.counted:
            self.ask_size()

    def ask_size(self) -> None:
        def resize(size: tuple[int, int, int]) -> None:
            self.editor.resize(*size)
            self._follow()

        self.shell.open(SizeDialog(self.editor.draft, resize))

    def cover_all(self) -> None:
        tiles = self.editor.draft.tiles.copy()
        tiles.fill(Tile.COVERED)
        self.load(self.editor.draft._replace(tiles=tiles, doubts=(), lost=None))

    def accept(self) -> None:
        self.editor.accept_doubts()
        self._follow()
        self.ask()

    def _set(self, square: Square, tile: int) -> None:
        self.editor.set([square], tile)
        self._follow()

    def _flag_toggled(self, square: Square) -> int:
        return Tile.COVERED if self.board.tile(square) == Tile.FLAG else Tile.FLAG

    def _paint(self, event: Input) -> bool:
        """Follow a stroke. Return whether it takes the event, so that a finger paints and does not pan."""
        stroke, editor = self._stroke, self.editor
        if stroke and event.kind in (InputKind.MOTION, InputKind.RELEASE):
            if squares := stroke.reach(event.pos):
                self.let_go()  # or the release would be a click
                editor.set(squares, stroke.tile, amend=editor.draft is not stroke.before)
                self._follow()
                self.input.cursor = squares[-1]
            if event.kind is InputKind.MOTION:
                return True
        if event.kind is not InputKind.WHEEL:
            self._stroke = None
        if event.kind is InputKind.PRESS and (square := self.camera.square_at(event.pos)):
            tile = {LEFT: self.palette.value, RIGHT: self._flag_toggled(square)}.get(event.button, WHAT_IF)
            if tile != WHAT_IF and not self.form.held:
                self._stroke = Stroke(self.camera, event.pos, tile, editor.draft)
        return False

    def _follow(self, edited: Square | None = None) -> None:
        """Show the editor's draft, and have it assessed."""
        draft, before = self.editor.draft, self._shown
        if draft is before:
            return
        self._shown = self.services.kept["study"] = draft
        self._tried = None
        self.adviser.follow(draft)
        board = Board.showing(self.adviser.position)
        if before and before.tiles.shape == draft.tiles.shape:
            self.input.board = board
        else:
            self.show_board(board)
        if edited:
            self._go_to(edited)

    def _go_to(self, square: Square) -> None:
        self.input.cursor = square
        self.camera.reveal([square])

    def _beside(self, square: Square, by: int) -> Square:
        """In reading order, stopping at the first square and at the last."""
        rows, columns = self.shape
        return divmod(max(0, min(square[0] * columns + square[1] + by, rows * columns - 1)), columns)

    # Questions.

    def hint(self) -> None:
        if self.editor.draft.doubts:
            self.ask()
        else:
            self.adviser.hint(self.input.cursor)

    def what_if(self) -> None:
        if self.editor.draft.settled:
            self.adviser.what_if(self.input.cursor)
        self.ask()

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds

    # Input and time.

    def handle(self, event: Input) -> bool:
        if self._paint(event):
            return True
        if event.kind is InputKind.KEY and self.form.focus is self.input:
            self.form.shows_focus = True  # the cursor always shows, so no key is spent on showing it
            self.input.enter()
        if event.key == "Escape" and self.messages.message.text not in ("", HOW_TO_DRAW):
            self.adviser.dismiss()
            return True
        if event.key == "Backspace":
            self._go_to(square := self._beside(self.input.cursor, -1))
            self._set(square, Tile.COVERED)
            return True
        tool = self.palette.value
        if event.key in ("Left", "Right") and self.form.focus is self.palette:
            used = self.palette.handle(event)
        else:
            used = event.key != "F" and super().handle(event)  # F is typed like a digit, by its shortcut
        if self.palette.value != tool:
            self.adviser.dismiss()
            self.say(WHAT_A_TOOL_DOES[self.palette.value])
        elif self.adviser.asked_about not in (None, self.input.cursor):  # its links set the current square
            self.adviser.dismiss()
            used |= event.kind is InputKind.MOTION  # which is otherwise not followed by a frame
        return used

    @property
    def moving(self) -> bool:
        return super().moving or self.adviser.moving

    def step(self) -> None:
        super().step()
        self.adviser.step()

    def leave(self) -> None:
        self.adviser.stop()

    # Showing it.

    def counter(self) -> str:
        return super().counter() if self.editor.draft.counted else "-" * self.area.counter_digits

    def panel(self) -> PicturePanel | None:
        panel = self._picture_panel
        panel.picture = self.editor.draft.picture
        panel.square_size, panel.window_width = self.shell.usual_size, self.shell.window.limit[0]
        return panel if panel.picture and self.shows_picture else None

    def picture(self) -> BoardPicture:
        messages = self.messages
        marks = (messages.message if messages.message.highlights.squares else messages.caption).highlights
        odds = self.adviser.odds if self.shows_odds else None
        return BoardPicture(self.board.tiles, (), marks, odds, self.input.cursor)

    def draw_field(self, surface: pygame.Surface, picture: BoardPicture) -> None:
        doubtful = picture.highlights.noted if self.editor.draft.doubts else ()
        super().draw_field(surface, picture._replace(highlights=NO_HIGHLIGHTS) if doubtful else picture)
        camera, colors, side = self.camera, self.theme.colors, max(9, self.camera.size * 7 // 16)
        with clipped(surface, camera.view):
            if picture.cursor in picture.highlights.clues and picture.cursor:  # it would hide the outline
                draw_outline(surface, camera.rect_of(picture.cursor), colors.clue)
            # In a corner, since the player must see what the square was read as.
            for rect in map(camera.rect_of, doubtful):
                if rect.colliderect(camera.view):
                    corner = pygame.Rect(0, 0, side, side).move_to(topright=rect.topright)
                    draw_symbol(surface, "diamond", "#000000", side + 2, corner.center)
                    draw_symbol(surface, "diamond", colors.guess, side - 2, corner.center)

    def wanted_size(self, limit: Size) -> Size:
        """A window that cannot be tall enough is made wide, which shortens the strip and the messages."""
        theme, (width, height) = self.shell.theme, super().wanted_size(limit)
        room = limit[0], limit[1] - self.bands.height(theme, (width, height))
        if self.area.filling_size(room) < self.shell.readable_size:
            one_row = self._toolbar.one_row_width(theme) + 4 * theme.px(STRIP_MARGIN)
            width = max(width, min(one_row, limit[0]))
        return width, height

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        self._undo_button.enabled = bool(self.editor.done)
        self._redo_button.enabled = bool(self.editor.undone)
        summary = self.adviser.summary
        if self._tried:
            trying = tr("Trying {number} here.", number=self.board.tile(self._tried))
            summary = summary._replace(
                text=sentences(trying, summary.text),
                links=[Link(tr("Take it back"), "study.undo"), *summary.links],
            )
        self.messages.caption = summary
        super().arrange(theme, rect, window, beside_menus)
