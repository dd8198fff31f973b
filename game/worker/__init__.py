"""Work that must not hold up the window runs in another process."""
