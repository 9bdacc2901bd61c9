"""Build and run a program, sealed off. Knows no game."""
