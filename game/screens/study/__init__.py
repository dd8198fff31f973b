"""The study board: any position, to be edited and asked about."""
