"""Par on a result, as a replay, and as a page of Review that accounts for every click above it."""

from ...core.text import tr
from ...lazy import targets_in
from ...shell.feature import Feature, Item

own = targets_in(__name__)

FEATURE = Feature(
    "par",
    needs=["replay"],
    menus={"replay": [Item("watch_par", tr("&Watch Par"), own("watching:watch"), ["Shift+P"])]},
    after_game=own("results:report"),
    review_page=own("page:page_for"),
)
