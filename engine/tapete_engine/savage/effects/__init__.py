"""What bears on a character's rolls and numbers. The rules ask that, and never for an Edge by its name."""
