"""What an imported sheet becomes at a table."""
