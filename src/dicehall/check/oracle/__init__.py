"""Compare a trace with its model, and decide what a divergence proves."""
