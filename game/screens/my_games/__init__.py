"""My Games: the player's whole career, filtered, in a tab for each way of looking at it."""
