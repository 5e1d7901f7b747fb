"""Tapete's rules engine. It is pure: no I/O, no clock, and no randomness of its own.

The names below are its public surface. Everything else may change.
"""

from tapete_engine.api import Refusal, apply_damage, cast, chase_maneuver, resolve_attack, roll

__all__ = ["Refusal", "apply_damage", "cast", "chase_maneuver", "resolve_attack", "roll"]
