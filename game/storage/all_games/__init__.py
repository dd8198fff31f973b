"""Lists, filters and counts over the stored games."""
