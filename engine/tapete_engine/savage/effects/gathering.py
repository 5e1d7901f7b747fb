"""Collects a character's effects from their conditions, injuries, Edges, leaders and modifiers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from weakref import ref

from tapete_engine.base.frozen import Memo
from tapete_engine.base.names import fold
from tapete_engine.model.conditions import Condition
from tapete_engine.model.either import Rules
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.catalogue import WHOLE, Catalogue
from tapete_engine.model.savage.catalogue.conditions import INJURY_EFFECTS, JOKER_EFFECTS
from tapete_engine.model.savage.catalogue.leadership import MILITARY_EDGES
from tapete_engine.model.savage.catalogue.rows import Edge, Taken
from tapete_engine.model.savage.effects import Effect, add
from tapete_engine.model.savage.sheet import SavageSheet, SavageSheetModifier
from tapete_engine.model.savage.vocabulary import Bar
from tapete_engine.savage.effects.burden import armor_shortfall
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.effects.leaders import distance_to_leader, leaders_of
from tapete_engine.savage.effects.requirements import rank_at, unmet_requirement
from tapete_engine.savage.effects.tags import from_tags, tags_in_hand
from tapete_engine.savage.effects.weighing import STOOD_IN_FOR, Borne, Effects, said, stood_in_for
from tapete_engine.table.state import TableState

_COMMAND_REACH = 5
_NO_TAGS: frozenset[str] = frozenset()
_Names = tuple[str, ...]
_OwnEffects = tuple[tuple[str, str | None, tuple[Effect, ...]], ...]
"""For each condition that carries effects: its name, the character whom they are about, and the effects."""
_KEPT = Memo[tuple[Rules, ref[Effects]]](SavageSheet, "_effects")


def effects_of(state: TableState, piece: Piece) -> Effects:
    """A vehicle has only those of its conditions."""
    rules = state.rules
    if not isinstance(piece, SavageSheet):
        return _gathered(catalogue_of(rules), tuple([one.name for one in piece.conditions]))
    if leaders := leaders_of(state, piece) if state.encounters else piece.leaders:
        return _of_sheet(catalogue_of(rules), piece, _from_leaders(state, piece, leaders))
    # An attack asks dozens of times, so the sheet remembers. It does so weakly, to leave the cache's bound in force.
    kept = _KEPT.of(piece)
    if kept is None or kept[0] is not rules or (effects := kept[1]()) is None:
        effects = _of_sheet(catalogue_of(rules), piece)
        _KEPT.keep(piece, (rules, ref(effects)))
    return effects


def _of_sheet(catalogue: Catalogue, sheet: SavageSheet, led: tuple[Borne, ...] = ()) -> Effects:
    edges = edges_in_force(catalogue, sheet)
    effects = _with_edges(catalogue, sheet, edges, led)
    if sheet.armor_min_strength and (short := armor_shortfall(effects, sheet)):
        # Armor that is too heavy slows its wearer (T22).
        weight = Borne.of("min_strength", add("agility agility_skills pace", -short))
        return _with_edges(catalogue, sheet, edges, (*led, weight))
    return effects


def edges_in_force(catalogue: Catalogue, sheet: SavageSheet) -> _Names:
    """The sheet's own, and those of a military rank whose holder is conscious and qualifies (S51)."""
    held = sheet.edges
    if sheet.military_rank is None or sheet.is_down:
        return held
    for granted in MILITARY_EDGES[sheet.military_rank]:
        edge = catalogue.edges.get(sheet.substitute_edges.get(granted, granted))
        so_far, rank = _with_edges(catalogue, sheet, held), rank_at(sheet.advances)
        if edge and edge.name not in so_far.edges and not unmet_requirement(sheet, so_far, Taken(edge), rank):
            held = (*held, edge.name)
    return held


def leads(state: TableState, leader: SavageSheet, follower: SavageSheet) -> bool:
    """Leadership reaches allied Extras within 5 squares (S53)."""
    distance = distance_to_leader(state, follower, leader.id)
    return _as_leader(catalogue_of(state.rules), leader, follower, distance) is not None


def _as_leader(
    catalogue: Catalogue, leader: SavageSheet, follower: SavageSheet, distance: float | None
) -> Effects | None:
    if distance is None or leader.is_down or leader.id == follower.id:
        return None
    effects = _with_edges(catalogue, leader, edges_in_force(catalogue, leader))
    in_reach = distance <= max(_COMMAND_REACH, effects.perk("command_reach"))
    return effects if in_reach and (not follower.wild_card or effects.perk("leads_wild_cards")) else None


def _from_leaders(state: TableState, follower: SavageSheet, distances: Mapping[str, float]) -> tuple[Borne, ...]:
    """The same Edge never stacks, however many leaders have it (S53)."""
    catalogue = catalogue_of(state.rules)
    leaders = map(state.characters.get, distances)
    in_reach = (
        _as_leader(catalogue, one, follower, distances[one.id]) for one in leaders if isinstance(one, SavageSheet)
    )
    return tuple(dict.fromkeys(one for effects in in_reach if effects for one in effects.for_followers))


def _with_edges(catalogue: Catalogue, sheet: SavageSheet, edges: _Names, led: tuple[Borne, ...] = ()) -> Effects:
    conditions = tuple([one.name for one in sheet.conditions]) if sheet.conditions else ()
    injuries = tuple([one.name for one in sheet.injuries]) if sheet.injuries else ()
    own: _OwnEffects = ()
    lent: _Names = ()
    if conditions:
        counting = _strongest(sheet.conditions)
        own = tuple([(one.name, _aimed_at(one), one.effects) for one in counting if one.effects])
        lent = tuple([edge for one in counting if one.enchantment for edge in one.enchantment.edges])
    in_hand = tags_in_hand(sheet) if catalogue.tags else _NO_TAGS
    return _gathered(catalogue, conditions, injuries, edges, led, sheet.modifiers, own, in_hand, lent)


def _strongest(conditions: tuple[Condition, ...]) -> Sequence[Condition]:
    """The same power twice on one target does not add up (P15)."""
    if not (enchanted := [one for one in conditions if one.enchantment]):
        return conditions
    enchanted.sort(
        key=lambda one: (one.enchantment and one.enchantment.strength, sum(abs(it.value) for it in one.effects))
    )
    best = {(one.name, one.traits, _aimed_at(one)): one for one in enchanted}
    return [one for one in conditions if not one.enchantment or best[one.name, one.traits, _aimed_at(one)] is one]


def _aimed_at(condition: Condition) -> str | None:
    """Its source, if its effects ask whether that is the other party, as Empathy's do."""
    return condition.source if any("foe_is_source" in fact for one in condition.effects for fact in one.when) else None


@lru_cache(maxsize=1024)
def _gathered(
    catalogue: Catalogue,
    conditions: _Names,
    injuries: _Names = (),
    edges: _Names = (),
    led: tuple[Borne, ...] = (),
    modifiers: tuple[SavageSheetModifier, ...] = (),
    conditions_own: _OwnEffects = (),
    tags: frozenset[str] = _NO_TAGS,
    lent: _Names = (),
) -> Effects:
    unlent = _gathered(catalogue, conditions, injuries, edges, led, modifiers, conditions_own, tags) if lent else None
    edges += lent
    in_force, taken = _conditions_in_force(catalogue, conditions), _taken(catalogue, edges)
    rules = [catalogue.conditions[name] for name in in_force if name in catalogue.conditions]
    borne = [
        *(Borne.of(rule.name, effect) for rule in rules for effect in rule.effects),
        *(Borne.of(name, effect, giver) for name, giver, effects in conditions_own for effect in effects),
        *(Borne.of(name, effect) for name in injuries for effect in _of_injury(catalogue, name)),
        *(Borne.of("joker", effect) for effect in JOKER_EFFECTS),
        *_from_edges(taken),
        *from_tags(catalogue, tags),
        *(one._replace(for_followers=False, lasting=False) for one in led),
        *(_from_modifier(catalogue, modifier) for modifier in modifiers),
    ]
    known_as = (*in_force, *edges, *(one.edge.name for one in taken))
    # A condition under a situational Edge's name says that it holds for as long as the condition lasts.
    holding = [said(one.edge.name) for one in map(catalogue.applied, in_force) if one]
    return Effects(borne, in_force, taken, frozenset(f"foe:{fold(name)}" for name in known_as), holding, unlent)


def _of_injury(catalogue: Catalogue, name: str) -> Sequence[Effect]:
    own = catalogue.own_condition(name)
    return own.effects if own else INJURY_EFFECTS.get(name, ())


def _conditions_in_force(catalogue: Catalogue, written: _Names) -> dict[str, tuple[Bar, ...]]:
    """With those that they imply, in the catalogue's order."""
    names = list(dict.fromkeys(map(catalogue.condition_named, written)))
    for name in names:
        if rule := catalogue.conditions.get(name):
            names += [one for one in map(catalogue.condition_named, rule.implies) if one not in names]
    known = {name: rule.bars for name, rule in catalogue.conditions.items() if name in names}
    return known | {name: () for name in names if name not in known}


def _taken(catalogue: Catalogue, edges: _Names) -> tuple[Taken, ...]:
    """An Edge counts once, or once for each subject."""
    once: dict[tuple[Edge, str], Taken] = {}
    for written in filter(None, map(catalogue.applied, edges)):
        for one in (written, *filter(None, map(WHOLE.read, written.edge.includes))):
            once.setdefault((one.edge, one.subject), one)
    # An upgrade that names no subject is for that of its lesser Edge.
    details = {edge.name: one.detail for (edge, subject), one in reversed(once.items()) if subject}
    return tuple(
        one._replace(detail=details.get(one.edge.replaces[0], one.detail))
        if one.edge.takes_subject and one.edge.replaces and not one.subject
        else one
        for one in once.values()
    )


def _from_edges(taken: tuple[Taken, ...]) -> Iterator[Borne]:
    """An upgrade gives the total, so the lesser Edge gives nothing beside it (G1)."""
    replaced = {(lesser, one.subject) for one in taken for lesser in one.edge.replaces}
    for one in taken:
        edge = one.edge
        if (edge.name, one.subject) in replaced or (edge.name, "") in replaced:
            continue
        for effect in edge.effects_with(one.detail):
            borne = Borne.of(edge.name, effect)._replace(lasting=not effect.when)
            yields = edge.opt_in and effect.does in STOOD_IN_FOR
            yield borne._replace(unless=borne.unless | {stood_in_for(edge.name)}) if yields else borne


def _from_modifier(catalogue: Catalogue, modifier: SavageSheetModifier) -> Borne:
    """One that is named after an Edge was written to stand in for it, and goes on doing so."""
    named = catalogue.applied(modifier.source)
    stands_in_for = named.edge.name if named and named.edge.opt_in else None
    return Borne.of(modifier.source, modifier.as_effect())._replace(stands_in_for=stands_in_for)
