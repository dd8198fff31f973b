"""What a screen reader is shown and told. It looks at the widgets, and they know nothing of it."""
