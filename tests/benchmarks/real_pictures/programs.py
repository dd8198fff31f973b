"""How each program is started, given a layout, and where it draws its squares."""

import numpy as np

from game.core.position import Tile

from .play import around
from .screen import QUIET

GTK_THEMES = {"": "Adwaita", "dark": "Adwaita:dark"}


class Program:
    """`squares` gives the middles of the rows and of the columns, in a picture of a new game's window."""

    has_questions = shows_mines = True
    takes_layout_at_start = translucent = plays_again = False

    def __init__(self, screen, theme):
        self.screen = screen
        self.theme, _, shade = theme.partition("_")
        self.environment = {"GTK_THEME": GTK_THEMES[shade]}

    def looks(self, tiles):
        """A number for each square, the same for those that are drawn alike."""
        return tiles

    def _start_with_dice(self, *command):
        self.screen.write("dice", "")
        dice = {"LD_PRELOAD": str(self.screen.home / "dice.so"), "DICE": str(self.screen.home / "dice")}
        return self.screen.start(command, self.environment | dice, **QUIET)

    def _load_dice(self, numbers):
        with (self.screen.home / "dice").open("a", encoding="utf-8") as file:
            print(*numbers, file=file)


class Gnome(Program):
    def start(self, play):
        rows, columns = play.mines.shape
        settings = f"theme='{self.theme}'\nmode=3\nxsize={columns}\nysize={rows}\nnmines={play.mines.sum()}"
        self.screen.write("glib-2.0/settings/keyfile", f"[org/gnome/Mines]\n{settings}\n")
        return self._start_with_dice("gnome-mines")

    def deal(self, play):
        place = "--dest", "org.gnome.Mines", "--object-path", "/org/gnome/Mines"
        size = "small-size" if play.mines.shape == (8, 8) else "start-custom"  # a custom 8 by 8 gets one mine
        action = "--method", "org.gtk.Actions.Activate", size, "[]", "{}"
        self.screen.run("gdbus", "call", "--session", *place, *action)
        self._load_dice(np.argwhere(play.mines)[:, ::-1].ravel())

    def squares(self, pixels, rows, columns):
        """The covered squares are patches of one of the commonest colors."""
        colors = pixels @ np.array([1, 256, 65536])
        values, counts = np.unique(colors[::3, ::3], return_counts=True)
        for color in values[np.argsort(-counts)[:4]]:
            sums = [(colors == color).sum(axis) for axis in (1, 0)]
            ends = [np.flatnonzero(np.diff(s > s.max() / 2, prepend=False, append=False)) for s in sums]
            if [len(each) for each in ends] == [2 * rows, 2 * columns]:
                return [each.reshape(-1, 2).sum(1) // 2 for each in ends]
        return None

    def looks(self, tiles):
        """Its question mark is a flag with a small sign."""
        return np.where(tiles == Tile.QUESTION, Tile.FLAG, tiles)


class KMines(Program):
    plays_again = True
    ABOVE, BELOW = 54, 30  # the menu and tool bars, and the status bar

    @property
    def translucent(self):
        return self.theme in ("default", "graveyard-mayhem")

    def start(self, play):
        rows, columns = play.mines.shape
        self.screen.write(
            "kminesrc",
            f"[KgTheme]\nTheme=themes/{self.theme}.desktop\n[KgDifficulty]\nLevel=Custom\n"
            "[General]\nquestion mark=true\nkmines_reset=false\n"
            f"[Options]\ncustom width={columns}\ncustom height={rows}\ncustom mines={play.mines.sum()}\n",
        )
        return self._start_with_dice("kmines")

    def deal(self, play):
        self.screen.run("xdotool", "key", "ctrl+n")
        self._load_dice(((2 * np.flatnonzero(play.mines) + 1) << 31) // play.mines.size)

    def squares(self, pixels, rows, columns):
        height, width = pixels.shape[0] - self.ABOVE - self.BELOW, pixels.shape[1]
        side = min(height // (rows + 2), width // (columns + 2))
        return _spaced(self.ABOVE + height / 2, rows, side), _spaced(width / 2, columns, side)


class Tatham(Program):
    has_questions = shows_mines = False
    takes_layout_at_start = True
    ABOVE, BELOW = 25, 37  # the menu and status bars

    def start(self, play):
        (rows, columns), (row, column) = play.mines.shape, play.first
        layout = np.packbits(play.mines).tobytes().hex()[: (play.mines.size + 3) // 4]
        game_id = f"{columns}x{rows}n{play.mines.sum()}:{column},{row},u{layout}"
        return self.screen.start(["sgt-mines", game_id], self.environment, **QUIET)

    def deal(self, play):
        """The game's id holds the layout."""

    def squares(self, pixels, rows, columns):
        height, width = pixels.shape[0] - self.ABOVE - self.BELOW, pixels.shape[1]
        side = min(height // (rows + 3), width // (columns + 3))
        return _spaced(self.ABOVE + height / 2, rows, side), _spaced(width / 2, columns, side)

    def looks(self, tiles):
        """A number with too many flags around it is tinted."""
        return tiles + 16 * (around(tiles == Tile.FLAG) > tiles)


def _spaced(middle, count, side):
    return (middle + (np.arange(count) - (count - 1) / 2) * side).astype(int)


PROGRAMS = {"gnome": Gnome, "kmines": KMines, "sgt": Tatham}
