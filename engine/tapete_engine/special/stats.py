"""Effective values, worked out from a sheet's base ones."""

from collections.abc import Iterable, Iterator

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import MAX_CONDITIONS, Condition
from tapete_engine.model.special.attributes import trait_key
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.sheet import SpecialDerived, SpecialSheet
from tapete_engine.model.special.tags import parse_tag
from tapete_engine.special.custom import added, as_defined
from tapete_engine.table.state import TableState

Pairs = Iterator[tuple[str, int]]


def _names_any(listed: Iterable[str], scopes: Iterable[str | None]) -> bool:
    return not set(map(trait_key, listed)).isdisjoint(trait_key(scope) for scope in scopes if scope)


def own_modifiers(sheet: SpecialSheet, *scopes: str | None) -> Pairs:
    yield from ((one.source, one.value) for one in sheet.modifiers if _names_any(one.applies_to, scopes))
    for condition in sheet.conditions:
        if condition.effects:
            yield from added(condition.name, condition.effects, scopes)


def conditions_giving(sheet: SpecialSheet, effect: str, *scopes: str | None) -> tuple[str, ...]:
    """The conditions that give `advantage` or `disadvantage` on any of these (F16)."""
    return tuple(
        one.name
        for one in sheet.conditions
        if effect == (one.gives or ("advantage" if one.name == "rested" else "disadvantage"))
        and _names_any(one.traits, scopes)
    )


def _modified(sheet: SpecialSheet, scope: str, base: int) -> int:
    return base + sum(value for _, value in own_modifiers(sheet, scope))


def damage_reduction(sheet: SpecialSheet) -> int:
    return max(_modified(sheet, "dr", sheet.dr), 0)


def action_points(sheet: SpecialSheet, rules: SpecialSettings) -> int:
    return max(_modified(sheet, "action_points", sheet.action_points or rules.action_points), 1)


def initiative_modifiers(sheet: SpecialSheet) -> Pairs:
    yield "perception", sheet.attributes.perception
    yield "agility", sheet.attributes.agility
    yield "talent", sheet.initiative_bonus
    yield from own_modifiers(sheet, "initiative")


def load(sheet: SpecialSheet) -> float:
    return round(sum(thing.load for thing in sheet.gear if thing.state != "dropped"), 3)


def is_overloaded(sheet: SpecialSheet) -> bool:
    return sheet.max_load is not None and load(sheet) > sheet.max_load


def lethal_hp(state: TableState, sheet: SpecialSheet) -> int:
    """The hit points at which the character dies (F15)."""
    return -sheet.max_hp if sheet.player or sheet.survives_zero or state.is_seated(sheet.id) else 0


def admitted(state: TableState, sheet: SpecialSheet) -> SpecialSheet:
    """`down` and `dead` follow from the hit points, so that setting those is enough."""
    if state.rules.custom_conditions:
        sheet = sheet.but(conditions=tuple(as_defined(state.rules, one) for one in sheet.conditions))
    before = state.characters.get(sheet.id)
    hp_before = before.hp if isinstance(before, SpecialSheet) else None
    # An edit of anything else must not pre-empt the GM's word on a death.
    if sheet.has("dead") or sheet.hp == hp_before:
        return sheet
    others = tuple(one for one in sheet.conditions if one.name != "down")
    if sheet.hp > 0:
        return sheet.but(conditions=others) if hp_before is not None and hp_before <= 0 else sheet
    fallen = Condition(name="dead" if sheet.hp <= lethal_hp(state, sheet) else "down")
    return sheet.but(conditions=(*others[: MAX_CONDITIONS - 1], fallen))


def _unknown_tags(state: TableState, sheet: SpecialSheet) -> tuple[str, ...]:
    unparsed = dict.fromkeys(tag for thing in sheet.gear for tag in thing.tags if parse_tag(tag) is None)
    return tuple(tag for tag in unparsed if not any(fold(tag) in one.names for one in state.rules.custom_tags))


def derived(state: TableState, sheet: SpecialSheet) -> SpecialDerived:
    return SpecialDerived(
        dr=damage_reduction(sheet),
        action_points=action_points(sheet, state.rules),
        initiative_bonus=sum(value for _, value in initiative_modifiers(sheet)),
        load=load(sheet),
        overloaded=is_overloaded(sheet),
        tags={thing.id: tuple(map(str, thing.known_tags)) for thing in sheet.gear if thing.tags},
        ranged_weapons=tuple(weapon.id for weapon in sheet.weapons if weapon.is_ranged),
        unknown_tags=_unknown_tags(state, sheet),
    )
