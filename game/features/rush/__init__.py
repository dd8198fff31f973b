"""Rush: one small position after another, against the clock or without it, and drills on one weakness."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)
# Translators: Rush is the name of a mode: small puzzles against the clock.
_RUSH = Item("rush", tr("R&ush"), own("screen:show"))

FEATURE = Feature(
    "rush",
    needs=["course"],
    menus={"coach.learn": [_RUSH], "course": [_RUSH]},
    today=own("tile:tile"),
    after_verdict=own("mistakes:keep_from_loss"),
    after_review=own("mistakes:keep_from_review"),
)
