"""Casting: declaring a power, the roll, and what it does to each target (P3 to P17)."""
