"""The features, in the order of their menu items and pages of Help. A new one is added here."""

from . import course, daily, importing, insights, my_games, par, race, replay, rush, screenshots, study

FEATURES = [
    each.FEATURE
    for each in (my_games, insights, importing, replay, par, race, study, screenshots, course, daily, rush)
]
