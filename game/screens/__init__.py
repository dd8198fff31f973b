"""What fills the window: one folder or file for each screen, and the dialogs above them."""
