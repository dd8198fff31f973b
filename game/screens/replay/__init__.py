"""The viewer, and the review of the game in it."""
