"""Working out, once, what earlier versions did not store."""
