"""Par on a result, as a replay, and as a page of Review that accounts for every click above it."""

from functools import partial
from pathlib import Path

from ...core.text import tr
from ...lazy import Target
from ...shell.feature import Feature, Item

own = partial(Target, __name__)

FEATURE = Feature(
    "par",
    needs=["replay"],
    menus={"replay": [Item("watch_par", tr("&Watch Par"), own("watching:watch"), ["Shift+P"])]},
    after_game=own("results:report"),
    review_page=own("page:page_for"),
    help=Path(__file__).with_name("help.txt"),
)
