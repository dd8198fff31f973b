"""Par: the fewest clicks found for a board whose mines are known. It is not a proven minimum."""
