"""What both games ask of a map."""
