"""The course and Practice: two ways of choosing exercises for one screen."""
