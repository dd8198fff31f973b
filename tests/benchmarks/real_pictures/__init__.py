"""Screenshots of other programs: taking them, and scoring the reader on them."""
