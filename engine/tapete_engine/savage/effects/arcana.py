"""What a sheet can cast: its powers, the skill that casts them, and its pool of points (P1, P2, P14)."""

from collections.abc import Iterator
from functools import lru_cache

from tapete_engine.model.custom_powers import CustomPower
from tapete_engine.model.either import Rules
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.catalogue.arcane import ARCANE_BACKGROUND, BACKGROUNDS, Background, background_in
from tapete_engine.model.savage.catalogue.rows import RANKS
from tapete_engine.model.savage.powers import BUILT_IN, POWERS
from tapete_engine.model.savage.powers.known import KnownPower
from tapete_engine.model.savage.powers.names import Grimoire
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.model.savage.powers.running import Arcana, Castable
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import parse_die
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.effects.catalogues import SameRules, catalogue_of
from tapete_engine.savage.effects.dice import die_under
from tapete_engine.savage.effects.facts import from_request
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import rank_at
from tapete_engine.table.state import TableState

MOST_POINTS = 1_000
_RANKS_BEFORE_LEGENDARY, _POINTS_WHEN_LEGENDARY = 4, 2
_LARGEST_SIZE_LISTED = 10


def grimoire_of(rules: Rules) -> Grimoire:
    return _with_custom(SameRules(rules)) if rules.custom_powers else BUILT_IN


@lru_cache(maxsize=256)
def _with_custom(key: SameRules) -> Grimoire:
    return Grimoire((one.as_row() for one in key.rules.custom_powers), BUILT_IN)


def own_power(rules: Rules, name: str) -> CustomPower | None:
    return next((one for one in rules.custom_powers if one.name == name), None)


def known_powers(rules: Rules, sheet: SavageSheet) -> Iterator[tuple[KnownPower, Power]]:
    """Whoever lists one half of a power knows the other too, after those that they do list."""
    grimoire = grimoire_of(rules)
    listed = [(known, power) for known in sheet.powers for power in grimoire.named(known.power or known.name)]
    yield from listed
    seen = {power for _, power in listed}
    for known, power in listed:
        for half in grimoire.halves_of(power):
            if half not in seen:
                seen.add(half)
                yield known.but(name=half.name, power=None), half


def backgrounds_of(sheet: SavageSheet) -> list[Background]:
    """One that names no kind is that of the arcane skill on the sheet."""
    taken = [one for one in map(WHOLE.read, sheet.edges) if one and one.edge.name == ARCANE_BACKGROUND]
    by_skill = [one for one in BACKGROUNDS.values() if not sheet.skills.keys().isdisjoint(one.skills)]
    found = (background_in(one.detail) or next(iter(by_skill), None) for one in taken)
    return list(dict.fromkeys(filter(None, found)))


def casting_skill(sheet: SavageSheet, known: KnownPower | None = None) -> str | None:
    """The power's own, or else the best of the backgrounds'. A stat block with none goes by the skills that it has."""
    if known and known.skill:
        return known.skill
    own = backgrounds_of(sheet)
    had = [skill for one in own or BACKGROUNDS.values() for skill in one.skills if skill in sheet.skills]
    best = max(had, key=lambda skill: parse_die(sheet.skills[skill]).step, default=None)
    return best or (own[0].skills[0] if own else None)


def same_background(skill: str, other: str) -> bool:
    return skill == other or any(skill in one.skills and other in one.skills for one in BACKGROUNDS.values())


def _each_time(state: TableState, sheet: SavageSheet, perk: Perk) -> list[int]:
    """What an Edge that can be taken again grants, for each time that the sheet lists it."""
    taken = filter(None, map(catalogue_of(state.rules).applied, sheet.edges))
    effects = (effect for one in taken for effect in one.edge.effects_with(one.detail))
    return [effect.value for effect in effects if effect.does == "grant" and perk in effect.applies_to]


def times_taken(state: TableState, sheet: SavageSheet, perk: Perk) -> int:
    return len(_each_time(state, sheet, perk))


def points_from_edges(state: TableState, sheet: SavageSheet) -> int:
    times = _each_time(state, sheet, "more_points")
    return sum(times[:_RANKS_BEFORE_LEGENDARY]) + _POINTS_WHEN_LEGENDARY * len(times[_RANKS_BEFORE_LEGENDARY:])


def most_points(state: TableState, sheet: SavageSheet) -> int | None:
    """The sheet's own figure holds its Edges already. Two backgrounds share the larger pool."""
    if sheet.max_power_points is not None or not (sheet.powers or state.rules.all_edges):
        return sheet.max_power_points
    pools = [one.points for one in backgrounds_of(sheet)]
    return min(MOST_POINTS, max(pools) + points_from_edges(state, sheet)) if pools else None


def powers_to_learn(state: TableState, sheet: SavageSheet) -> int:
    earned = sum(one.powers for one in backgrounds_of(sheet)) + sum(_each_time(state, sheet, "more_powers"))
    grimoire = grimoire_of(state.rules)
    rows = ((known, grimoire.named(known.power or known.name)) for known in sheet.powers)
    return max(0, earned - len({found[0].whole_name if found else known.name for known, found in rows}))


def reach_in_squares(state: TableState, sheet: SavageSheet, times_smarts: int) -> int:
    smarts = die_under(effects_of(state, sheet), sheet, "smarts")
    return times_smarts * (smarts.sides if smarts else 4)


def duration_times(state: TableState, sheet: SavageSheet) -> int:
    return effects_of(state, sheet).perk("power_duration") or 1


def arcana_of(state: TableState, sheet: SavageSheet) -> Arcana | None:
    """None for a character who has nothing to do with powers."""
    if not sheet.powers and not (state.rules.all_edges and ARCANE_BACKGROUND in effects_of(state, sheet).edges):
        return None
    grimoire = grimoire_of(state.rules)
    return Arcana(
        max_power_points=most_points(state, sheet),
        powers_to_learn=powers_to_learn(state, sheet),
        powers=tuple(_castable(state, sheet, known, power) for known, power in known_powers(state.rules, sheet)),
        gadgets=tuple(_castable(state, sheet, KnownPower(name=one.name), one) for one in _improvised(state, sheet)),
        unknown_powers=tuple(one.name for one in sheet.powers if not grimoire.named(one.power or one.name)),
    )


def _improvised(state: TableState, sheet: SavageSheet) -> list[Power]:
    effects = effects_of(state, sheet)
    if not effects.may_grant("improvises_powers"):
        return []
    most = effects.perk("improvises_powers", from_request(state, tuple(effects.situations), ()))
    ranks = RANKS[: RANKS.index(rank_at(sheet.advances)) + 1]
    known = {power for _, power in known_powers(state.rules, sheet)}
    names = dict.fromkeys((*(one.name for one in POWERS.values()), *(one.name for one in state.rules.custom_powers)))
    every = dict.fromkeys(power for name in names for power in grimoire_of(state.rules).named(name))
    return [one for one in every if one not in known and one.rank in ranks and one.cost <= most]


def name_to_send(rules: Rules, known: KnownPower, power: Power) -> str:
    """An entry that stands for two halves does not say which."""
    return known.name if len(grimoire_of(rules).named(known.power or known.name)) == 1 else power.name


def _castable(state: TableState, sheet: SavageSheet, known: KnownPower, power: Power) -> Castable:
    times, sizing = duration_times(state, sheet), power.sizing
    sizes = range(sizing.least, min(sizing.most, _LARGEST_SIZE_LISTED) + 1) if sizing else ()
    return Castable(
        name=known.name,
        power=power.name,
        spanish=power.spanish,
        send=name_to_send(state.rules, known, power),
        skill=casting_skill(sheet, known),
        cost=power.cost,
        range=reach_in_squares(state, sheet, power.range) if isinstance(power.range, int) else power.range,
        rounds=power.rounds * times,
        seconds=power.seconds * times,
        story=power.story,
        hostile=power.hostile,
        template=power.template,
        cost_per_extra_target=power.more,
        power_modifiers=power.all_modifiers,
        per_target_modifiers=power.per_target_modifiers,
        asks=power.asks,
        choices={word: price.points if price else power.cost for word, price in power.choices.items()},
        sizes={size: sizing.price(size).points for size in sizes} if sizing else {},
    )
