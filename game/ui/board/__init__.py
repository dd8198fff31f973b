"""The board on the screen: where it is, how it is drawn, and the input that falls on it."""
