"""The rig for Python. It imports nothing of ours; see ../README.md."""
