"""What some powers do that is no effect, damage or condition. Importing a file puts its routines in their places."""

from tapete_engine.savage.powers.routines import boons, dispelling, harms, mending, summoning

__all__ = ["boons", "dispelling", "harms", "mending", "summoning"]
