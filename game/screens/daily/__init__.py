"""The daily board: its calendar, and a result to pass on."""
