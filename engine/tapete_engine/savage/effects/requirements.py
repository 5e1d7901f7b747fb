"""Ranks, and what an Edge asks of whoever takes it (S50)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue.rows import RANKS, Edge, Rank
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import parse_die
from tapete_engine.savage.effects.dice import die_under
from tapete_engine.savage.effects.weighing import Effects


def rank_at(advances: int) -> Rank:
    """Three Novice advances, then four to a rank (S50)."""
    return RANKS[min(advances // 4, len(RANKS) - 1)]


def unmet_requirement(sheet: SavageSheet, effects: Effects, edge: Edge, rank: Rank) -> Phrase | None:
    """What a character of that rank, with those effects, lacks for this Edge."""
    if (needs := edge.needs) is None:
        return Phrase("to be on the sheet from the start, as it is not an Edge")
    if RANKS.index(rank) < RANKS.index(needs.rank):
        return Phrase("the {rank} rank", rank=needs.rank)
    for trait, needed in needs.traits.items():
        if (die := die_under(effects, sheet, trait)) is None or die.step < parse_die(needed).step:
            return Phrase("{trait} {die}", trait=trait, die=needed)
    missing = next((name for name in needs.edges if name not in effects.edges), None)
    return Phrase("the Edge {after}", after=missing) if missing else None
