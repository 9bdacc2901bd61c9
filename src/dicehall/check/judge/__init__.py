"""Play a model's cases on a program, and explain where it departs. Knows no game."""
