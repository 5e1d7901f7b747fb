"""Checks a casting, takes its action, and fixes its numbers before any die is rolled (P3)."""

from collections.abc import Sequence

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.geometry.templates import LENGTH
from tapete_engine.model.savage.harms import harm_traits_in, made_magic
from tapete_engine.model.savage.powers.names import readings
from tapete_engine.model.savage.powers.rows import ARMOR_PIERCING, RANGE_TIMES, Power
from tapete_engine.model.savage.powers.running import MAX_RUNNING
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.close_quarters import shoot_from_melee
from tapete_engine.savage.attack.damage import damage_of
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.facts import attack_facts
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.body import size_of
from tapete_engine.savage.economy import spend_action
from tapete_engine.savage.effects.arcana import casting_skill, grimoire_of, own_power, reach_in_squares
from tapete_engine.savage.effects.facts import from_request
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.powers import PowerDeclared
from tapete_engine.savage.lookup import encounter_of, place_of, sheet_of
from tapete_engine.savage.powers.aiming import aim_power, those_spared
from tapete_engine.savage.powers.casting import Casting, Subject
from tapete_engine.savage.powers.casting_roll import casting_roll
from tapete_engine.savage.powers.pricing import Chosen, checked_modifiers, checked_size, choose_power, price_of
from tapete_engine.savage.powers.request import CastFields, CastOptions, CastTarget
from tapete_engine.savage.powers.shrinking import require_room_to_shrink
from tapete_engine.savage.powers.subjects import (
    checked_word,
    listed_subject,
    own_mark,
    targets_of,
)
from tapete_engine.table.conditions import end_conditions_where
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule
from tapete_engine.table.play import Play

# What would be true of a weapon, and is not of a power.
_OF_WEAPONS = frozenset(("armed", "single_shot"))


def declare_casting(
    play: Play, sheet: SavageSheet, request: CastFields, targets: Sequence[CastTarget], options: CastOptions
) -> Casting:
    chosen = choose_power(play, sheet, request.power, from_request(play.state, options.situations, ()))
    modifiers = checked_modifiers(chosen.power, request.power_modifiers)
    power = chosen.power.modified(modifiers)
    choice = checked_word(power, request.choice)
    targets = targets_of(power, sheet, targets, aimed=request.at is not None)
    by = _caster(play, sheet, power, _as_weapon(play, sheet, chosen, request, modifiers), options)
    spared = those_spared(by, request, modifiers)
    spot, subjects = aim_power(by, power, request.at, spared) if request.at else (None, ())
    if targets and power.template and board_of(play.state, sheet.id):
        overrule(play, sheet.id, None, ["targets"])
    subjects += tuple(listed_subject(by, power, one, choice, modifiers) for one in targets)
    subjects = tuple(one if one.choice else one.but(choice=choice) for one in subjects)
    size = checked_size(power, request.size, _beasts(play, power, subjects))
    if power.routine == "resize":
        for subject in (one for one in subjects if not one.mark.blow.crew and not power.template):
            require_room_to_shrink(play, power, sheet_of(play, subject.id), size)
    cost = price_of(play, sheet, chosen, request, modifiers, choice=choice, size=size, targets=len(subjects))
    name, ids = _own_name(play, chosen), tuple(one.id for one in subjects)
    told = None if power.asks == "weapon" else choice or None
    play.emit(
        PowerDeclared(
            caster=sheet.id,
            power=power.name,
            name=name,
            targets=ids,
            at_square=request.at,
            choice=told,
            power_modifiers=modifiers,
            cost=cost,
        )
    )
    if power.hostile:
        shoot_from_melee(by, [one.mark.distance for one in subjects])
    if power.strikes:
        end_conditions_where(play, sheet.id, lambda one: one.name == "the_drop" and one.source in (None, *ids))
    roll, subjects = casting_roll(by, power, subjects, request.short, modifiers)
    attack = Attack(
        attacker=sheet.id,
        weapon=by.weapon,
        roll=roll,
        marks=(),
        assigned=None,
        damage=damage_of(by),
        bystanders=(),
        spot=spot,
        facts=tuple(sorted(by.facts)),
    )
    return Casting(
        power_name=power.name,
        own_power=own_power(play.rules, power.name),
        name=name,
        attack=attack,
        subjects=subjects,
        own_mark=own_mark(by),
        at=request.at,
        spared=spared,
        modifiers=modifiers,
        choice=choice,
        size=size,
        cost=cost,
        text=request.text,
        maintain=play.action.orders.get("maintain"),
    )


def _own_name(play: Play, chosen: Chosen) -> str | None:
    """None if the sheet only spells the power's usual name."""
    power, written = chosen.power, chosen.known.name
    bare = written.partition("(")[0].strip() or written
    return None if power in grimoire_of(play.rules).named(bare) else bare


def _as_weapon(
    play: Play, sheet: SavageSheet, chosen: Chosen, request: CastFields, modifiers: tuple[str, ...]
) -> SavageWeapon:
    """An attack's steps take a weapon, so the power becomes one, with no range bands (P7, P15)."""
    known, power = chosen.known, chosen.power.modified(modifiers)
    if (skill := casting_skill(sheet, known)) is None:
        raise Illegal(
            "requirement_unmet", Phrase("{who} has no Arcane Background and no arcane skill.", who=sheet.label)
        )
    reach = LENGTH.get(power.template or "cone", LENGTH["cone"]) if power.range == "cone" else 0
    if isinstance(power.range, int):
        reach = reach_in_squares(play.state, sheet, power.range) * max(
            RANGE_TIMES.get(one, 1) for one in ("", *modifiers)
        )
    bracket = "".join(list(readings(known.name))[1:2])
    in_name = () if power in grimoire_of(play.rules).named(bracket) else harm_traits_in(bracket)
    trappings = (request.trapping,) if request.trapping else known.trappings or in_name or power.trappings
    return SavageWeapon(
        id=power.key[:64],
        name=known.name,
        damage=power.damage or "0",
        range=(reach, reach, reach) if reach else None,
        skill=skill,
        thrown=False,
        template=power.template,
        ap=max(ARMOR_PIERCING.get(one, 0) for one in ("", *modifiers)),
        heavy="heavy_weapon" in modifiers,
        traits=made_magic(trappings),
    )


def _caster(play: Play, sheet: SavageSheet, power: Power, weapon: SavageWeapon, options: CastOptions) -> Attacker:
    """Takes the action, which the Bound cannot (P13)."""
    fighting = encounter_of(play.state, sheet.id) is not None
    too_slow = Phrase("{power} takes too long to cast in a fight.", power=power.name)
    play.require(not (power.is_slow and fighting), "in_encounter", too_slow)
    conjured = power.routine == "summon" and sheet.has("summoned")
    play.require(not conjured, "not_applicable", Phrase("{who} was summoned, and cannot summon.", who=sheet.label))
    if power.lasts and len(sheet.running_powers) >= MAX_RUNNING:
        raise Illegal("limit_reached", Phrase("A caster has at most {most} running powers.", most=MAX_RUNNING))
    penalties = spend_action(play, sheet, options.actions, running=options.running)
    as_attack = SavageOptions().but(**{name: getattr(options, name) for name in options.model_fields_set - {"joker"}})
    facts = attack_facts(play, sheet, weapon, as_attack, 1) - _OF_WEAPONS
    facts = facts if power.strikes else facts - {"ranged", "melee"}
    facts |= {"power", f"power:{power.key}", *(["power:healing"] if power.routine == "heal" else [])}
    place = place_of(play.state, sheet.id)
    effects = effects_of(play.state, sheet)
    return Attacker(play, sheet, weapon, as_attack, 1, place.group if place else None, effects, facts, penalties)


def _beasts(play: Play, power: Power, subjects: Sequence[Subject]) -> int:
    """A power that takes more targets for nothing is priced by their Sizes."""
    sized = subjects if power.more == 0 else ()
    return sum(max(1, size_of(play.state, sheet_of(play, one.id))) for one in sized)
