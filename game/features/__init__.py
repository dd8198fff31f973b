"""The features, in the order of their menu items and pages of Help. A new one is added here."""

from pathlib import Path

from . import course, daily, importing, insights, my_games, par, race, replay, rush, screenshots, study

FEATURES = [
    each.FEATURE._replace(help=Path(*each.__path__, "help.txt"))
    for each in (my_games, insights, importing, replay, par, race, study, screenshots, course, daily, rush)
]
