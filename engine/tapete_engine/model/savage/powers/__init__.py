"""The powers that the rules know, as data, and what a sheet says of them."""

from tapete_engine.model.savage.powers import harmful, helpful, storied
from tapete_engine.model.savage.powers.names import Grimoire

POWERS = {power.name: power for family in (helpful, harmful, storied) for power in family.ROWS}
BUILT_IN = Grimoire(POWERS.values())


def power_named(written: str) -> str | None:
    """The English name of the built-in power that an entry of a sheet names."""
    found = BUILT_IN.named(written)
    return found[0].whole_name if found else None
