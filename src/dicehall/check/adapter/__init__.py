"""Find how one program spells a model's alphabet, and play cases on it."""
