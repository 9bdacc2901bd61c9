"""The marking items: what an assignment asks of the source and its layout."""
