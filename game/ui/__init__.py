"""The pygame parts that own no game."""
