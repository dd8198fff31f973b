"""The screen reader: the widgets as a tree of named nodes, and the news in words. It needs `accesskit`."""
