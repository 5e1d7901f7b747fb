"""The damage roll of an attack: what holds for any victim, and what its attacker has against one (S39)."""

from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.facts import target_facts
from tapete_engine.savage.attack.modifiers import Attacker, extra_rounds, range_band
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.effects.facts import of_foe
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import TARGETED, Facts, Pairs
from tapete_engine.savage.effects.wielding import resized
from tapete_engine.savage.harm.blow import RAISE_DIE, DamageSpec
from tapete_engine.savage.stats import attribute_die
from tapete_engine.savage.uses import has_use_left
from tapete_engine.table.state import TableState

_SHOTGUN_DICE = 3


def damage_of(by: Attacker) -> DamageSpec:
    """Strength first, then the weapon's dice, then any that effects add."""
    formula, scopes = by.weapon.formula, _scopes(by.weapon)
    strength = attribute_die(by.play.state, by.sheet, "strength") if formula.strength else None
    fixed = [("trait_bonus", strength.plus if strength else 0), ("weapon", formula.fixed)]
    facts = by.facts
    added = (one.value for one in by.effects.counting("die", scopes, facts))
    doubler, doubles = by.effects.labelled_perk("doubles_first_hit", facts)
    return DamageSpec(
        character=by.sheet.id,
        sides=(*((strength.sides,) if strength else ()), *formula.sides, *added),
        bonus_sides=resized(RAISE_DIE, by.effects.total("step", "raise_die", facts)),
        modifiers=(
            *labelled([*fixed, *_from_options(by), *by.effects.added(scopes, facts)]),
            *labelled([("modifier", by.options.damage_modifier)], declared=True),
        ),
        doubled_by=doubler if doubles and has_use_left(by.play, by.sheet.id, "doubles_first_hit", 1) else None,
    )


def _from_options(by: Attacker) -> Pairs:
    """A wild attack (S24), a called shot (S25), and more rounds at one target (T19, T21)."""
    if by.options.wild_attack:
        yield "wild_attack", 2
    if by.options.called_shot in ("head", "vitals", "eye"):
        yield "called_shot", 4
    if by.options.both_barrels:
        yield "both_barrels", 4
    yield from extra_rounds(by)


def at_range(spec: DamageSpec, weapon: SavageWeapon, distance: float | None) -> DamageSpec:
    """Shot loses a die with each band of range (T19)."""
    lost = min(_SHOTGUN_DICE - 1, range_band(weapon, distance)) if weapon.is_shotgun else 0
    return spec.but(sides=spec.sides[lost:]) if lost else spec


def without_called_shot(spec: DamageSpec) -> DamageSpec:
    return spec.but(modifiers=tuple(one for one in spec.modifiers if one.source != "called_shot"))


def against(state: TableState, spec: DamageSpec, weapon: SavageWeapon, facts: Facts, mark: Mark) -> DamageSpec:
    """With the Drop (S29), and with the attacker's effects that ask who the target is."""
    attacker, target = state.characters.get(spec.character or ""), state.piece(mark.blow.target)
    gained, dice = [("the_drop", 4 * mark.the_drop)], []
    if attacker and (pack := effects_of(state, attacker).labelled_perk("gang_up_damage", facts))[1]:
        gained.append((pack[0], sum(one.value for one in mark.modifiers if one.source == "gang_up")))
    if target and mark.blow.location and effects_of(state, target).perk("no_vital_spots"):
        spec = without_called_shot(spec)
    if attacker and target and (effects := effects_of(state, attacker)).asks_of_targets:
        known = target_facts(state, attacker, target, mark.distance, the_drop=mark.the_drop, unaware=mark.unaware)
        facts = (facts | known | of_foe(state, target)) - {TARGETED}
        gained += effects.added_for_target(_scopes(weapon), facts)
        dice = [one.value for one in effects.counting("die", _scopes(weapon), facts | {TARGETED}) if one.targeted]
    more = labelled(gained)
    return spec.but(sides=(*spec.sides, *dice), modifiers=spec.modifiers + more) if dice or more else spec


def _scopes(weapon: SavageWeapon) -> tuple[str, ...]:
    return ("damage", "ranged_damage" if weapon.ranged else "melee_damage")
