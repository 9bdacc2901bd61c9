"""Exact answers about both games, with a simulation and charts."""
