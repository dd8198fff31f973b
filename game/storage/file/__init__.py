"""The SQLite file itself: its tables, the ways to write to it, and its repair."""
