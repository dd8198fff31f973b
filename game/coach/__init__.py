"""Facts in, advice out: hints, verdicts, reviews and puzzles, and the words for them."""
