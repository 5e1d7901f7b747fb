"""A character's trait dice, as their effects leave them (S5, S45, G4)."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, CORE_SKILLS, TraitDie, parse_die
from tapete_engine.savage.effects.weighing import Effects


def written_die(sheet: SavageSheet, trait: str) -> TraitDie | None:
    """None when unskilled."""
    if trait in ATTRIBUTES:
        return parse_die(getattr(sheet.attributes, trait))
    if trait in sheet.skills:
        return parse_die(sheet.skills[trait])
    return TraitDie(4) if trait in CORE_SKILLS else None


def die_under(effects: Effects, sheet: SavageSheet, trait: str) -> TraitDie | None:
    die, steps = written_die(sheet, trait), effects.total("step", trait)
    return die.shifted(steps) if die and steps else die
