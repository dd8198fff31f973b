"""Screenshots to positions. `header.is_picture` is cheap to import; `reading.read_picture` is deferred."""
