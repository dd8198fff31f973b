"""What differs between desktops: the window, input, sound and the clipboard."""
