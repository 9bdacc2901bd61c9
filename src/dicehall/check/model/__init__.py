"""What the checker needs of a model: its alphabet, its cases, and words for them."""
