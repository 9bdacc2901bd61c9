"""Run somebody's program, and judge it by what it does. See docs/method.md."""
