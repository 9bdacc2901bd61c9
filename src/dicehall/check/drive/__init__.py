"""Learn a program's keys and dice, and play scripts on it. Knows no game."""
