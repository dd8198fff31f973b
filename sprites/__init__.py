"""The sprite sheets, the icon and the code that draws them: `python -m sprites.draw`."""
