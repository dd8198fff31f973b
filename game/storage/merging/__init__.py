"""Making one history of two."""
