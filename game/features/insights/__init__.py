"""The habits that cost a player most, as a tab of My Games."""

from ...lazy import targets_in
from ...shell.feature import Feature

own = targets_in(__name__)

FEATURE = Feature(
    "insights",
    needs=["my_games", "replay", "course", "rush"],
    after_game=own("goal:count_game"),
    tabs=[own("tab:InsightsTab")],
)
