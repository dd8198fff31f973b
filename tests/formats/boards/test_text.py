import numpy as np
import pytest

from game.core.errors import GameError
from game.core.moves import Action, Move
from game.core.position import Position
from game.core.record import Origin, Record
from game.formats.boards.text import read_board, read_draft, read_position, write_board, write_position
from game.formats.registry import load_any

from ...boards import layout_of, start

BOARD = "5x3x2\n*....\n...S.\n.*...\n"
POSITION = "5x3x2\nH1000\nF2100\nHH100\n"


def spaced(text, separator):
    header, *rows = text.split()
    return "\n".join([header, *map(separator.join, rows)])


HABITS = {
    "as written": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "lone CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "pasted byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows code page": lambda text: spaced(text, "\xa0").replace("x", " × ").encode("cp1252"),
    "lower case": str.lower,
    "upper case": str.upper,
    "spaced header": lambda text: text.replace("x", " "),
    "starred header": lambda text: text.replace("x", "*"),
    "spaced stars": lambda text: "My game\n" + text.replace("x", " * "),
    "UTF-32": lambda text: text.encode("utf-32"),
    "little-endian UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Chinese title": lambda text: ("扫雷丂\n" + text).encode("gb18030"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Größe 5, from 2024-03-05\n" + text,
    "title of squares": lambda text: "1\n" + text,
    "indented": lambda text: "\t" + text.replace("\n", "  \n    "),
    "spaces": lambda text: spaced(text, " ").replace("x", " "),
    "no-break spaces": lambda text: spaced(text, "\u202f"),
    "tabs": lambda text: spaced(text, "\t"),
    "spreadsheet": lambda text: spaced(text, ";").replace("x2", "x2;;;;") + "\n;;;;",
    "commas": lambda text: spaced(text, ", ").replace("x", ","),
    "fence": lambda text: f"Try this:\n```text\n{text}```\nGood luck!",
    "tight fence": lambda text: f"```{text.strip()}```",
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "full-width": lambda text: text.replace("*", "＊").replace("1", "１").replace("x", "ｘ\u200b"),
    "ellipsis": lambda text: text.replace("...", "…"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_both_forms_are_read_as_people_type_and_save_them(habit):
    record = read_board(HABITS[habit](BOARD))
    assert write_board(record.layout, record.entries[0].move.square) == BOARD
    assert write_position(read_position(HABITS[habit](POSITION))) == POSITION


def test_a_board_starts_with_its_start_square_given():
    record = read_board(BOARD)
    assert (record.origin, record.given, record.entries[0].move) == (
        Origin.FILE,
        1,
        Move(Action.REVEAL, (1, 3)),
    )
    assert read_board("*.").entries == []


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("*10\n110", "*.. ..."),
        ("My board\n*..\n...", "*.. ..."),
        ("1 1 1\n1 * 1\n1 1 1", "... .*. ..."),
        ("3 3 1\n1 1 1\n1 * 1\n1 1 1", "... .*. ..."),
        ("* 1 0\n1 1 0\n0 0 0", "*.. ... ..."),
        ("2 1 1\n* 1", "*."),
        ("1*2*1\n11211", ".*.*. ....."),
        ("1*2*1", ".*.*."),
        ("*..\n\n...\n\n..*\n\n", "*.. ... ..*"),
        ("*0\n00", "*. .."),
        ("*..  \n    ...", "*.. ..."),
        ("  *1\n  11", "*. .."),
        ("| * | 1 |\n| 1 | 1 |", "*. .."),
    ],
)
def test_the_header_is_optional_and_digits_are_safe_squares(text, layout):
    assert read_board(text).layout.tolist() == layout_of(layout).tolist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(("text", "layout"), [("*.", "*."), ("*.\n\n", "*."), ("*…\n….\n", "*... ....")])
def test_the_shortest_texts_are_read_in_every_encoding(text, layout, encoding):
    assert read_board(text.encode(encoding)).layout.tolist() == layout_of(layout).tolist()


def test_a_position_hides_what_a_loss_gave_away():
    game = start("*.. ... .**").reveal(0, 2).flag(1, 0).flag(2, 2).do(Action.QUESTION, 2, 0).reveal(0, 0)
    assert write_position(game.board.position()) == "3x3x3\nH10\nF32\nHHF\n"
    assert str(read_position("3 1 1\n1 ? f")) == "1HF"


def test_the_largest_board_is_read():
    layout = np.random.default_rng(1).random((1000, 1000)) < 0.2
    assert (read_board(write_board(layout, None)).layout == layout).all()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("# 1 . .\n! 2 1 .", "H100 F210"),
        ("u1..\nm21.", "H100 F210"),
        ("?1..\nX21.", "H100 H210"),
        ("1...\n2F..", "1HHH 2FHH"),
        ("01..\n01..", "01HH 01HH"),
        ("...\n...", "HHH HHH"),
        ("1x2x1\nxxxxx\n1x2x1", "1H2H1 HHHHH 1H2H1"),
        ("5x2x2\n1x2x1\nxxxxx", "1H2H1 HHHHH"),
        ("Stuck again\n5x2x2\nxxxxx\n1 x 2 x 1", "HHHHH 1H2H1"),
        ("```xxx\nx21```", "HHH H21"),
        ("Help me\nplease\nxx1\nxx1\nWhat do I do here?", "HH1 HH1"),
    ],
)
def test_a_position_is_read_in_the_symbols_of_others(text, rows):
    position = Position(*read_draft(text, mines=2)[:2])
    assert (str(position).split(), position.mines) == (rows.split(), 2)


@pytest.mark.parametrize(("rows", "columns", "mines"), [(8, 8, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99)])
def test_the_usual_mine_count_is_likely_but_not_given(rows, columns, mines):
    grid = ("H" * columns + "\n") * rows
    assert (read_draft(grid).mines, read_draft(grid).likely_mines) == (None, mines)
    assert (read_draft(grid, 0).mines, read_draft(grid, 0).likely_mines) == (0, 0)
    assert read_draft(f"{columns}x{rows}x7\n{grid}", 7).mines == 7


NINE = "HHHHHHHHH\n" * 8 + "HHHHHHHH1\n"


@pytest.mark.parametrize(
    "remark",
    [
        "Mines: 20",
        "mines=20",
        "MINES 20",
        "Mines,20,,",
        "20 mines",
        "Total mines: 20",
        "Custom 9x9 with 20 mines",
        "9 × 9, 20 bombs",
        "Width: 9 Height: 9 Mines: 20",
        "Stuck on 9x9/20",
        "Custom (9x9x20)",
    ],
)
def test_a_count_in_a_title_or_a_remark_is_read_and_must_agree_with_any_other(remark):
    for text in (f"{remark}\n{NINE}", NINE + remark, f"{remark}\n9x9x20\n{NINE}"):
        assert read_draft(text).mines == 20
        with pytest.raises(GameError, match=r"count is 20 .*, but --mines says 10"):
            read_draft(text, 10)
    with pytest.raises(GameError, match=r"line 1: the mine count here is 20, but elsewhere 10 \(header\)"):
        read_draft(f"{remark}\n9x9x10\n{NINE}")


@pytest.mark.parametrize(
    "remark", ["3 mines left", "Mines remaining: 3", "I flagged 3 mines", "Minen: 20", "Part of 30x16x99"]
)
def test_a_remark_that_may_be_the_count_is_neither_believed_nor_dropped(remark):
    draft = read_draft(f"{remark}\n{NINE}")
    assert (draft.mines, draft.likely_mines, draft.count_remark) == (None, None, remark)
    assert read_draft(f"{remark}\n9x9x12\n{NINE}").mines == read_draft(NINE + remark, 12).mines == 12


@pytest.mark.parametrize("noted", ["{} <- lost here", "row one: {}", "{}<-oh no", "see {} there"])
@pytest.mark.parametrize("row", [".*...", ". * . . ."])
def test_a_row_with_a_note_beside_it_is_never_dropped(noted, row):
    line, grid = noted.format(row), "*....\n.....\n"
    for text, number in ((f"{line}\n{grid}", 1), (grid + line, 3), (f"5x2x1\n{grid}{line}", 4)):
        with pytest.raises(GameError, match=f"line {number}: "):
            read_board(text)


@pytest.mark.parametrize("read", [read_board, read_draft])
@pytest.mark.parametrize(
    "text",
    [
        "Day;Level;Time\n3;Expert;88.10",
        "Day,Month,Year\n3,1,2024\n4,1,2024",
        "Time\t3BV\n88.10\t171\n75.22\t160",
        "Dear Ann,\n...\nsee you soon",
        "hello",
        '{\n  "rows": 9,\n  "best": [1]\n}',
    ],
)
def test_what_is_no_grid_at_all_is_refused_as_that(read, text):
    with pytest.raises(GameError, match="it is no board, position or replay"):
        read(text)


@pytest.mark.parametrize("text", ["*.\n..", "..\n..", "2x2x0\n..\n..", "*1\n11", "S.\n..", "?b=22&m=g"])
def test_a_board_stays_a_board_where_a_position_would_do(text):
    assert isinstance(load_any("-", text.encode()), Record)


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/?b=43&m=gg8",
        "See <https://example.org/#/board?m=GG8&x=1&b=0403>, it is hard.",
        "[https://example.org/?b=403&amp;m=gg8](https://example.org/?b=403&m=gg8)",
        "b=43&m=gg8",
        "From https://example.org/?b=22&m=g\n*...\n.*..\n...*",
    ],
)
def test_a_board_is_read_from_a_link(text):
    assert read_board(text.encode("utf-16")).layout.tolist() == layout_of("*... .*.. ...*").tolist()


def test_a_link_names_a_level_by_its_number():
    layout = read_board("?b=3&m=" + "0" * 95 + "1").layout
    assert (layout.shape, np.argwhere(layout).tolist()) == ((16, 30), [[15, 29]])


FAULTS = [
    (read_board, " \n```\n```", "it is empty"),
    (read_board, "5x3x2", "no grid"),
    (read_board, "*..\r\n\r\n..\r\n", "line 3: this row's length is 2, but the first row's is 3"),
    (read_board, "3x2x1\n*.\n...", "line 2: this row's length is 2, but the header says 3"),
    (read_board, BOARD.replace("5x3", "3x5"), "3 wide and 5 high, but the grid is 5 by 3"),
    (read_board, "5 3 1\n* . .\n. . .", "the header says 5 wide"),
    (read_board, BOARD + ".....", "the grid is 5 by 4"),
    (read_board, BOARD.replace("x2", "x1"), r"is 1 \(header\), but the grid has 2"),
    (read_board, "xx.\n..*", "line 1: 'x' is not a square"),
    (read_board, "\u0301\u0316" * 50_000, "it is no board"),
    (read_board, "Mines: 3\n*..\n...", r"is 3 \(line 1\), but the grid has 1"),
    (read_board, "..*\n3x1x1\n*..", "line 1: this may be a row"),
    (read_board, "*....\n.....\n" + "la la\n" * 1200 + "Mines: 3", "more than 1099 lines"),
    (read_board, "." * 200_000, "a line is too long"),
    (read_board, "1...\n2...\n1...", "it is a position"),
    (read_board, "0 1 0\n0 0 0\n1 0 0", r"the 1 at \[0, 1\] touches 0 mines"),
    (read_board, "3x2x0\n000\n110", r"line 3: the 1 at \[1, 0\]"),
    (read_board, "910\n110", "the 9 at"),
    (read_board, "*2.\n...", r"the 2 at \[0, 1\] touches 1 mine,"),
    (read_board, "*1  \n11  \n  11\n  1*", "line 3: blanks here"),
    (read_board, "*1\n11\n  11\n  1*", "line 3: blanks here"),
    (read_board, "*1  \n11  ", "line 1: blanks here"),
    (read_board, "*1\n11\n  \n", "line 1: blanks here"),
    (read_board, "*1  \n.1  \n  1.\n  1*", "line 3: blanks here"),
    (read_board, "*,1,,\n1,1,,\n,,1,1\n,,1,*", "line 3: blanks here"),
    (read_board, ",,1,*\n,,1,1", "line 1: blanks here"),
    (read_board, "*1 1*\n11 11", "spaced unevenly"),
    (read_board, "*..   .*.\n...   ...", "spaced unevenly"),
    (read_board, "*..\n...\n\n.*.\n...", "line 4: a second board"),
    (read_board, "*..\n\n...\n\n\n.*.\n\n...", "line 6: a second board"),
    (read_board, "```\n*..\n...\n```\n```\n.*.\n...\n```", "line 6: a second board"),
    (read_board, "5*3*1\n*....\n.....", "the header says 5 wide and 3 high"),
    (read_board, "S.*\n.s.", "line 2: a second S"),
    (read_board, BOARD * 2000, "line 5: a second board"),
    (read_board, "*.\n..\n" + BOARD, "line 3: a second board"),
    (read_board, "**", "needs a safe one"),
    (read_board, "1001x2x1\n*", "1 to 1000"),
    (read_board, "." * 1001, "more than 1000 columns"),
    (read_board, ".\n" * 5000, "more than 1000 rows"),
    (read_board, POSITION, "it is a position"),
    (read_board, b"\1\2\3", "not text"),
    (read_position, BOARD, "it is a board"),
    (read_position, "H1\nH1", "does not give the number of mines"),
    (read_position, "xx1\nxx10\nxx10", "line 2: this row's length is 4"),
    (read_position, "H1  \n11  \n  11\n  1H", "line 3: blanks here"),
    (read_position, "H1\nH1\n\n1H\n1H", "line 4: a second board"),
    (read_position, "3x2x1\nx..\n...", "may be a board with X for a mine"),
    (read_position, "3x2x2\n010\n001", "no square is covered"),
    (read_position, "3x2x1\nH1*\nH11", r"line 2: '\*' is not a square"),
    (read_position, "7x2x1\nH1000\nH1000", "the header says 7 wide"),
    (read_position, "NaN,H,H,H\n1,H,H,H", "line 1: 'N' is not a square"),
    (read_board, "* . .\nno . .", "line 2: 'n' is not a square"),
    (read_position, "?b=22&m=g", "it is a board"),
    (read_board, "3x1x1\n...", "it is a position"),
    (read_board, "?b=1&m=g000", "has 4 characters, but a board of 9 by 9 takes 17"),
    (read_board, "?b=22&m=z", "has 'z'"),
    (read_board, "?b=22&m=h", "beyond the last square"),
    (read_board, "?b=22&m=u", "needs a safe one"),
    (read_board, "?b=7&m=g", "b= is no size"),
    (read_board, "?b=20002000&m=g", "1 to 1000"),
    (read_board, "?b=22&m=g\n?b=22&m=8", "several boards"),
    (read_position, POSITION.replace("F2", "F9"), "line 3: '9' is not a square"),
    (read_position, POSITION.replace("x2", "x99"), "99 on a board of 15"),
    (read_position, POSITION * 2, "line 5: a second board"),
]


@pytest.mark.parametrize(("read", "text", "cause"), FAULTS, ids=[cause for _, _, cause in FAULTS])
def test_a_fault_is_named_with_its_line(read, text, cause):
    with pytest.raises(GameError, match=cause):
        read(text)


NINE_ROWS = "HHHHHHHHH\n" * 8 + "HHHHHHHH1\n"


@pytest.mark.parametrize(
    "text",
    [
        f"HHHH HHHHH top row\n{NINE_ROWS}",
        f"HH1 <- here\n{NINE_ROWS}",
        f"{NINE_ROWS}1HHHHHH  what now?",
        f"9x9x10\n{NINE_ROWS}Actually it has 20 mines",
    ],
)
def test_a_remark_that_may_be_a_row_or_another_count_is_refused_by_its_line(text):
    with pytest.raises(GameError, match=r"line \d+"):
        read_draft(text)


@pytest.mark.parametrize(("title", "mines"), [("9x9/20", 20), ("9x9x10\n", 10), ("Hmm, what now?", None)])
def test_a_short_title_gives_its_count_or_none(title, mines):
    assert read_draft(f"{title}\n{NINE_ROWS}" + "3 mines left" * (mines == 10)).mines == mines
