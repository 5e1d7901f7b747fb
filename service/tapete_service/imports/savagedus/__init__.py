"""Characters and creatures as Savaged.us exports them."""
