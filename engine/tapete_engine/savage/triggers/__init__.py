"""What Edges and abilities set off, a file for each family. Importing one puts its triggers on their hooks."""

from tapete_engine.savage.triggers import hindrances, melee, senses

__all__ = ["hindrances", "melee", "senses"]
