"""What every screen stands in: the loop, the window, menus, dialogs, and the features that plug in."""
