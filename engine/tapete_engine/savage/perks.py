"""What a character's Edges give, and the trait dice that their injuries leave."""

from functools import lru_cache

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.edges import EDGES, MILITARY_EDGES, RANKS, Edge, Perk, Rank
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, CORE_SKILLS, SKILLS, TraitDie, parse_die
from tapete_engine.table.state import TableState

_LOWERED_BY = {"agility": "broken", "vigor": "battered", "strength": "busted", "smarts": "brain_damage"}
_COMMAND_REACH = 5


def injuries_named(sheet: SavageSheet, name: str | None) -> int:
    return sum(injury.name == name for injury in sheet.injuries) if sheet.injuries else 0


def attribute_die(sheet: SavageSheet, attribute: str) -> TraitDie:
    """One die lower for each injury to it, and at least a d4 (S45)."""
    die = parse_die(getattr(sheet.attributes, attribute))
    return die.shifted(-injuries_named(sheet, _LOWERED_BY.get(attribute))) if sheet.injuries else die


def trait_die(sheet: SavageSheet, trait: str) -> TraitDie | None:
    """None when unskilled (S5)."""
    if trait in ATTRIBUTES:
        return attribute_die(sheet, trait)
    if trait in sheet.skills:
        return parse_die(sheet.skills[trait])
    return TraitDie(4) if trait in CORE_SKILLS else None


def linked_attribute(sheet: SavageSheet, skill: str) -> str | None:
    return sheet.skill_attributes.get(skill) or (SKILLS[skill].attribute if skill in SKILLS else None)


def rank_at(advances: int) -> Rank:
    """Three Novice advances, then four to a rank (S50)."""
    return RANKS[min(advances // 4, len(RANKS) - 1)]


def unmet_requirement(sheet: SavageSheet, edge: Edge, rank: Rank, held: tuple[str, ...]) -> str | None:
    """What a character of that rank, with those Edges, lacks for this one."""
    if edge.rank is None:
        return Phrase("to be on the sheet from the start, as it is not an Edge")
    if RANKS.index(rank) < RANKS.index(edge.rank):
        return Phrase("the {rank} rank", rank=edge.rank)
    for trait, needed in edge.traits.items():
        if (die := trait_die(sheet, trait)) is None or die.step < parse_die(needed).step:
            return Phrase("{trait} {die}", trait=trait, die=needed)
    return Phrase("the Edge {after}", after=edge.after) if edge.after and edge.after not in held else None


def edges_in_force(sheet: SavageSheet) -> tuple[str, ...]:
    """The sheet's own, and those of a military rank whose holder is conscious and qualifies (S51)."""
    held = sheet.edges
    if sheet.military_rank is None or sheet.is_down:
        return held
    for granted in MILITARY_EDGES[sheet.military_rank]:
        edge = EDGES.get(sheet.substitute_edges.get(granted, granted))
        if edge and edge.name not in held and not unmet_requirement(sheet, edge, rank_at(sheet.advances), held):
            held = (*held, edge.name)
    return held


@lru_cache(maxsize=1024)
def _best_perks(edges: tuple[str, ...]) -> dict[Perk, tuple[str, int]]:
    best: dict[Perk, tuple[str, int]] = {}
    for edge in (EDGES[name] for name in edges if name in EDGES):
        for name, value in edge.perks.items():
            if name not in best or value > best[name][1]:
                best[name] = (edge.name, value)
    return best


def labelled_perk(sheet: SavageSheet, name: Perk) -> tuple[str, int]:
    """The Edge that gives the most of a perk, and how much; 0 without one."""
    return _best_perks(edges_in_force(sheet)).get(name, (name, 0))


def perk(sheet: SavageSheet, name: Perk) -> int:
    return labelled_perk(sheet, name)[1] if sheet.edges or sheet.military_rank else 0


def leads(leader: SavageSheet, follower: SavageSheet) -> bool:
    """Leadership reaches allied Extras within 5 squares (S53)."""
    distance = follower.leaders.get(leader.id)
    if distance is None or leader.is_down or leader.id == follower.id:
        return False
    in_reach = distance <= max(_COMMAND_REACH, perk(leader, "reach"))
    return in_reach and (not follower.wild_card or bool(perk(leader, "leads_wild_cards")))


def leadership(state: TableState, follower: SavageSheet, name: Perk) -> tuple[str, int]:
    """The best that any leader in reach gives: the same Edge never stacks (S53)."""
    if not follower.leaders:
        return name, 0
    leaders = (state.characters.get(leader) for leader in follower.leaders)
    given = [labelled_perk(one, name) for one in leaders if isinstance(one, SavageSheet) and leads(one, follower)]
    return max(given, key=lambda pair: pair[1], default=(name, 0))


def own_modifiers(sheet: SavageSheet, *scopes: str) -> list[tuple[str, int]]:
    """The modifiers that the user wrote on the sheet for any of these scopes."""
    return [(one.source, one.value) for one in sheet.modifiers if any(scope in one.applies_to for scope in scopes)]


def own_bonus(sheet: SavageSheet, scope: str) -> int:
    return sum(value for _, value in own_modifiers(sheet, scope)) if sheet.modifiers else 0
