"""What falls due as turns and game time pass."""
