"""What Edges and abilities set off, a file for each family. Importing one puts its triggers on their hooks."""

from tapete_engine.savage.triggers import afflictions, effort, hindrances, melee, rage, senses, wits

__all__ = ["afflictions", "effort", "hindrances", "melee", "rage", "senses", "wits"]
