"""Why a square is certain: the shortest chain of deductions, with its evidence."""
