"""A vehicle's numbers and its place on the track, which attacks and harm read as well as chases."""
