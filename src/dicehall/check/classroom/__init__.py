"""Who sent what; and the marks, reports and hand-ins that come of checking it."""
