"""The rig for Python. It imports nothing of ours; see ../README.md.

It imports little else, not even `typing`. Its memory counts against the program's
limit once for each process, and without fork it is loaded for each game.
"""
