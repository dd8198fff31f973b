"""A position in, facts out. It sees only what the player sees, trusts no flag, and writes no sentence."""
