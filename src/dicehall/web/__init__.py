"""The browser table. The server keeps nothing: each request carries its game."""
