"""The dialogs that no one screen owns."""
