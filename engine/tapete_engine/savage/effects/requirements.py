"""Ranks, and what an Edge asks of whoever takes it (S50)."""

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.model.savage.catalogue.arcane import ARCANE_BACKGROUND, BACKGROUNDS, background_in
from tapete_engine.model.savage.catalogue.rows import RANKS, Rank, Taken
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import parse_die
from tapete_engine.savage.effects.dice import die_under, written_die
from tapete_engine.savage.effects.weighing import Effects


def rank_at(advances: int) -> Rank:
    """Three Novice advances, then four to a rank (S50)."""
    return RANKS[min(advances // 4, len(RANKS) - 1)]


def unmet_requirement(sheet: SavageSheet, effects: Effects, taken: Taken, rank: Rank) -> str | None:
    """What a character of that rank, with those effects, lacks for this Edge."""
    if (needs := taken.edge.needs) is None:
        return Phrase("to be on the sheet from the start, as it is not an Edge")
    if RANKS.index(rank) < RANKS.index(needs.rank):
        return Phrase("the {rank} rank", rank=needs.rank)
    if needs.wild_card and not sheet.wild_card:
        return Phrase("a Wild Card")
    traits = dict(needs.traits)
    if needs.subject_die:
        if (about := _trait_concerned(sheet, taken)) is None:
            return Phrase("the name of a trait or weapon of theirs after it, in brackets")
        traits[about] = needs.subject_die
    elif needs.any_trait and (about := _trait_concerned(sheet, taken)) and about in needs.any_trait:
        traits[about] = needs.any_trait[about]
    for choice in (*({trait: die} for trait, die in traits.items()), *filter(None, [needs.any_trait])):
        if not any(_reaches(sheet, effects, trait, die) for trait, die in choice.items()):
            wanted = [Phrase("{trait} {die}", trait=trait, die=die) for trait, die in choice.items()]
            return Listing(wanted, "or")
    for names in (*((name,) for name in needs.edges), *filter(None, [needs.any_edge])):
        if not any(_stands_for(held, name, taken) for held in effects.taken for name in names):
            wanted = [Phrase("the Edge {after}", after=name) for name in names]
            return Listing(wanted, "or")
    kinds = [background_in(one.detail) for one in effects.taken if one.edge.name == ARCANE_BACKGROUND]
    if needs.background and BACKGROUNDS[needs.background] not in kinds and None not in kinds:
        return Phrase("an Arcane Background of that kind")
    return None


def _trait_concerned(sheet: SavageSheet, taken: Taken) -> str | None:
    for weapon in sheet.weapons:
        if taken.detail.subject in (fold(weapon.id), fold(weapon.label)):
            return weapon.attack_skill
    return taken.subject if taken.subject and written_die(sheet, taken.subject) else None


def _reaches(sheet: SavageSheet, effects: Effects, trait: str, needed: str) -> bool:
    """Injuries count, and what raises a die for a while does not."""
    dice = (die_under(effects, sheet, trait), written_die(sheet, trait))
    return all(die is not None and die.step >= parse_die(needed).step for die in dice)


def _stands_for(held: Taken, needed: str, wanted: Taken) -> bool:
    """An upgrade stands for the Edge that it replaces. One that names a subject needs the same subject."""
    same_subject = not (held.subject and wanted.subject) or held.subject == wanted.subject
    return (held.edge.name == needed or needed in held.edge.replaces) and same_subject
