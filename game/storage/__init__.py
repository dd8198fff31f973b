"""The SQLite database that holds settings, games and practice."""
