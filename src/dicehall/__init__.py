"""Two classroom dice games: Easy Win and Pass or Roll.

Only the names that a module lists in `__all__` are public; docs/library.md
describes them. Everything else is private and may change in any release.
"""

__version__ = "0.1.0"
