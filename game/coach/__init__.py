"""Facts in, advice out: hints, verdicts and reviews, and the words for them."""
