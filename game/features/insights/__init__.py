"""The habits that cost a player most, as a tab of My Games."""

from functools import partial
from pathlib import Path

from ...lazy import Target
from ...shell.feature import Feature

own = partial(Target, __name__)

FEATURE = Feature(
    "insights",
    needs=["my_games", "replay", "course", "rush"],
    after_game=own("goal:count_game"),
    tabs=[own("tab:InsightsTab")],
    help=Path(__file__).with_name("help.txt"),
)
