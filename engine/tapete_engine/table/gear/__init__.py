"""What both games do with the things that characters carry."""
