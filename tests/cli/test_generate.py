import pytest

from game.cli.main import main

from ..solver.checker import has_grade, solves_without_guessing


def generate(capsys, *arguments):
    assert main(["generate", *arguments]) == 0
    return capsys.readouterr().out.splitlines()


def test_the_default_is_one_expert_board_with_an_opening_in_the_middle(capsys):
    header, *rows = generate(capsys)
    assert (header, len(rows), "".join(rows).count("*")) == ("30x16x99", 16, 99)
    assert [row[14:17] for row in rows[7:10]] == ["...", ".S.", "..."]


def test_a_seed_gives_the_same_no_guess_boards(capsys):
    arguments = ("--level", "easy", "--no-guess", "--first", "0,8", "--count", "2", "--seed", "7")
    lines = generate(capsys, *arguments)
    assert lines == generate(capsys, *arguments)
    assert lines[:10] != lines[10:]
    for rows in (lines[1:10], lines[11:]):
        assert rows[0][8] == "S"
        assert solves_without_guessing([[symbol == "*" for symbol in row] for row in rows], (0, 8))


@pytest.mark.parametrize("options", [["--grade", "Gentle"], ["--no-guess", "--grade", "hard"]])
def test_a_grade_implies_no_guessing(capsys, options):
    rows = generate(capsys, *options, "--seed", "1")[1:]
    assert has_grade([[symbol == "*" for symbol in row] for row in rows], (8, 15), options[-1].lower())


def test_safe_only_spares_the_first_square_alone(capsys):
    rows = generate(capsys, "--rows", "4", "--columns", "4", "--mines", "7", "--safe-only", "--seed", "1")[1:]
    assert rows[2][2] == "S"
    assert any("*" in row[1:] for row in rows[1:])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--first", "16,0"], 2, "from 0,0 to 15,29"),
        (["--first", "3"], 2, "a row and a column"),
        (["--first=-1,2"], 2, "a row and a column"),
        (["--count", "0"], 2, "from 1 up"),
        (["--rows", "2", "--columns", "2", "--mines", "1", "--no-guess"], 1, "needs no guess"),
        (["--rows", "2", "--columns", "2", "--mines", "1", "--grade", "hard"], 1, "no hard 2 by 2 board"),
        (["--grade", "tough"], 2, "choose from gentle, standard, hard"),
    ],
)
def test_a_bad_request_gets_one_line(capsys, arguments, status, cause):
    assert main(["generate", *arguments]) == status
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
