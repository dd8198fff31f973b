"""Work that must not hold up the window: on a thread, in the worker process, or on every core."""
