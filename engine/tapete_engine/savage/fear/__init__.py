"""Fear checks, and what failing one does (T1 to T4)."""
