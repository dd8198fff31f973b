"""What fills the window: the play, replay and practice screens, and the dialogs above them."""
