"""What a hit leaves on its victim. The steps carry it out, and the odds weigh it."""

from typing import NamedTuple

from tapete_engine.base.frozen import Frozen
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.savage.driving.handling import WOUND_LIMITS
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.defenses import defenses
from tapete_engine.savage.stats import wound_limit
from tapete_engine.table.state import TableState


class Hit(Frozen):
    """A blow that at least Shakes."""

    blow: Blow
    wounds: int
    second_shaken: bool


class Landing(NamedTuple):
    wounds: int
    shaken: bool
    """Whether the victim is Shaken afterwards."""
    falls: bool
    """The wounds are more than it stands."""
    injures: bool
    """It stays up, with a roll on the injury table."""
    lasting: bool
    """Regeneration will not close these wounds."""


def spare_wounds(state: TableState, target: SavageSheet | Vehicle) -> int:
    """How many more it takes and stays up."""
    return (WOUND_LIMITS[target.scale] if isinstance(target, Vehicle) else wound_limit(state, target)) - target.wounds


def landed(state: TableState, target: SavageSheet | Vehicle, hit: Hit, soaked: int = 0) -> Landing:
    """Soaking every wound also clears Shaken (S42), and a Wild Card's wound brings an injury (S46)."""
    wounds, own = hit.wounds - soaked, defenses(state, target, hit.blow.facts)
    if own.one_wound:
        wounds = min(wounds, 1)
    falls = wounds > 0 and wounds > spare_wounds(state, target)
    gritty = state.rules.gritty_damage and isinstance(target, SavageSheet) and target.wild_card
    injures = gritty and wounds > 0 and not (falls or hit.second_shaken)
    return Landing(wounds, wounds > 0 or not soaked, falls, injures, lasting=own.lasting_wounds is not None)


def soaks_by_order(order: str, landing: Landing) -> bool | None:
    """Whether a standing order spends a Benny against this; None to ask."""
    return {"always": True, "never": False, "to_survive": landing.falls}.get(order)
