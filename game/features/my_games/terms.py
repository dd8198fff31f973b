"""What the *terms* of My Games mean."""

from ...core.text import tr

GAMES = tr("The games that have ended, apart from those given up in the first five seconds.")
WINS = tr("The games in which you opened every safe square.")
BEST_TIME = tr("Your fastest win without help, on a board that you had not seen before.")
MEDIAN_TIME = tr("Your usual time: half of your wins were faster, and half were slower.")
TIME_PLAYED = tr("The time on the clocks of all these games together.")
WIN_RATE = tr("The share of games that you won without help. Imported replays and set boards are left out.")
STREAK = tr("Wins in a row. A loss or an abandoned game ends a streak.")
AVOIDABLE = tr("The share of losses in which the numbers showed a safe square, or showed the mine.")
HELPED = tr("Games with a hint, an undo or a board that you had seen. They set no records.")
RESTARTS = tr("Games given up in the first five seconds. They do not count as losses.")
SET_BOARDS = tr("Games on a board from a file or a seed. They set no records.")
BBBV = tr("3BV is the fewest left clicks that clear a board, so a higher one means more work.")
SPEED = tr("Your speed: how many of the clicks that a board needs (its 3BV) you get done in a second.")
EFFICIENCY = tr("The clicks that a board needs (its 3BV), as a share of the clicks that you made.")
GRADE = tr(
    "A classic board may force a guess. A no-guess board never does, and its grade says how hard it is."
)
BEST_BY_BBBV = tr("A cell's 3BV is its line plus its column. A longer bar means a better time for that 3BV.")
