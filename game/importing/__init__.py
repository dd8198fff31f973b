"""Adding replays, and the history of another data folder, to the database."""
