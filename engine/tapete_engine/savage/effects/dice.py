"""A character's trait dice, as their effects leave them (S5, S45, G4)."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, CORE_SKILLS, TraitDie, parse_die
from tapete_engine.savage.effects.weighing import NO_FACTS, Effects, Facts


def written_die(sheet: SavageSheet, trait: str) -> TraitDie | None:
    """None when unskilled."""
    if trait in ATTRIBUTES:
        return parse_die(getattr(sheet.attributes, trait))
    if trait in sheet.skills:
        return parse_die(sheet.skills[trait])
    return TraitDie(4) if trait in CORE_SKILLS else None


def stepped(die: TraitDie | None, steps: int) -> TraitDie | None:
    """A first step up gives the unskilled a d4."""
    if die is None:
        return TraitDie(4).shifted(steps - 1) if steps > 0 else None
    return die.shifted(steps)


def die_under(effects: Effects, sheet: SavageSheet, trait: str, facts: Facts = NO_FACTS) -> TraitDie | None:
    """A die written past d12 holds the lasting steps already (G5)."""
    die = written_die(sheet, trait)
    if not (steps := effects.total("step", trait, facts)):
        return die
    lasting = steps - effects.total("step", trait, facts, printed=True)
    return stepped(die, steps - min(die.plus if die else 0, max(0, lasting)))
