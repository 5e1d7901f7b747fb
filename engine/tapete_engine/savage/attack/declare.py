"""Checks an attack, pays for it, and fixes its numbers before any die is rolled."""

from collections.abc import Iterable, Sequence

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.formula import parse_formula
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.map import Square
from tapete_engine.model.savage.encounter import Pairing
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.close_quarters import shoot_from_melee
from tapete_engine.savage.attack.modifiers import Attacker, attack_facts, attack_modifiers, damage_modifiers
from tapete_engine.savage.attack.request import SavageOptions, SavageTarget
from tapete_engine.savage.attack.spots import Spot, aim_at
from tapete_engine.savage.attack.targets import Mark, mark_target
from tapete_engine.savage.attack.weapons import find_weapon, use_weapon
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import DamageSpec
from tapete_engine.savage.lookup import place_of, savage
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.stats import attribute_die
from tapete_engine.savage.turns.economy import MAX_ACTIONS, first_time_this_turn, spend_action, turn_of
from tapete_engine.table.conditions import add_condition, end_conditions, end_conditions_where
from tapete_engine.table.events.rolls import AttackDeclared
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule
from tapete_engine.table.play import Play


class Attack(Frozen):
    attacker: Id
    weapon: SavageWeapon
    roll: RollSpec
    """With the modifiers that hold for every target."""
    marks: tuple[Mark, ...]
    assigned: tuple[int, ...] | None
    """The mark of each die, when there is no kill order."""
    damage: DamageSpec
    bystanders: tuple[Id, ...]
    spot: Spot | None = None
    """Where it is aimed on a map. Its `marks` are then those in sight there, and may be none."""

    @property
    def aimed(self) -> Mark:
        """What an area attack is rolled against."""
        return self.spot.mark if self.spot else self.marks[0]

    def damage_against(self, mark: Mark, *, raised: bool) -> DamageSpec:
        drop = labelled([("the_drop", 4 * mark.the_drop)])
        return self.damage.but(bonus_die=raised, modifiers=(*self.damage.modifiers, *drop))

    def stray_damage(self, *, raised: bool = False) -> DamageSpec:
        """Whoever is struck in the target's place was not hit where the attacker aimed (S34, S47)."""
        plain = tuple(modifier for modifier in self.damage.modifiers if modifier.source != "called_shot")
        return self.damage.but(bonus_die=raised, modifiers=plain)

    def holds(self, first_mark: int = 0) -> Iterable[str]:
        return (piece for mark in self.marks[first_mark:] for piece in mark.blow.holds())


def declare_attack(
    play: Play,
    sheet: SavageSheet,
    weapon_id: str | None,
    targets: Sequence[SavageTarget],
    options: SavageOptions,
    bystanders: tuple[str, ...] = (),
    *,
    free: bool = False,
    at: Square | None = None,
) -> Attack:
    held = find_weapon(play, sheet, weapon_id)
    weapon = held.weapon
    if len({(target.character, target.vehicle) for target in targets}) < len(targets):
        raise Malformed("invalid_request", Phrase("A target is listed twice."))
    if options.the_drop:
        play.require_gm(Phrase("grant the Drop"))
    for bystander in bystanders:
        savage(play.find(bystander))
    turn_penalties = () if free else _take_action(play, sheet, weapon, options)
    options = _checked(play, sheet, weapon, options)
    rate = 1 if free else _rate(play, sheet, weapon, options)
    place = place_of(play.state, sheet.id)
    effects, facts = effects_of(play.state, sheet), attack_facts(play, sheet, weapon, options, rate)
    by = Attacker(play, sheet, weapon, options, rate, place.group if place else None, effects, facts)
    spot, marks = aim_at(by, at) if at else (None, _marks(by, targets, bystanders))
    shoot_from_melee(by, [mark.distance for mark in marks])
    struck = tuple(mark.blow.target for mark in marks)
    play.emit(
        AttackDeclared(
            attacker=sheet.id,
            weapon=weapon.id,
            weapon_name=weapon.label,
            targets=struck,
            at_square=at,
            rof=rate,
            called_shot=options.called_shot,
            free=free,
        )
    )
    use_weapon(play, sheet, held, rate, off_hand=options.off_hand)
    _pay_for_stance(play, sheet, weapon, options, struck)
    modifiers = (*turn_penalties, *attack_modifiers(by), *options.declared_modifiers())
    return Attack(
        attacker=sheet.id,
        weapon=weapon,
        roll=trait_spec(
            play,
            sheet,
            weapon.attack_skill,
            "attack",
            modifiers,
            foe=struck[0] if struck else None,
            facts=facts,
            count=rate,
            important=options.important,
        ),
        marks=marks,
        assigned=None if play.rules.kill_order or weapon.area else _assign_dice(targets, rate),
        damage=_damage(by),
        bystanders=bystanders,
        spot=spot,
    )


def _marks(by: Attacker, targets: Sequence[SavageTarget], bystanders: tuple[str, ...]) -> tuple[Mark, ...]:
    """On a map, a list of bystanders or of those under an area replaces the map's (M6)."""
    listed = ["targets"] * by.weapon.area + ["bystanders"] * bool(bystanders)
    if listed and board_of(by.play.state, by.sheet.id):
        overrule(by.play, by.sheet.id, None, listed)
    return tuple(mark_target(by, target, bystanders_named=bool(bystanders)) for target in targets)


def _take_action(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> Modifiers:
    kind: Pairing = "ranged" if weapon.ranged else "melee"
    turn = turn_of(play, sheet.id)
    two_weapons = options.two_weapons or options.off_hand or (turn is not None and turn.pairing == kind)
    paired = two_weapons and effects_of(play.state, sheet).perk("paired_ranged" if weapon.ranged else "paired_melee")
    with_both_hands = min(MAX_ACTIONS, 2 + (turn.used if turn else 0))
    return spend_action(
        play,
        sheet,
        options.actions or (with_both_hands if options.two_weapons and not (turn and turn.is_counted) else None),
        running=options.running,
        pairing=kind if paired else None,
        hand="off" if options.off_hand else "main",
    )


def _checked(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> SavageOptions:
    """The options, once they fit the weapon, with the aim that a turn of aiming has earned."""
    play.require(
        not (options.wild_attack and weapon.ranged), "not_applicable", Phrase("A wild attack is for melee only.")
    )
    play.require(
        not (options.aim and not weapon.ranged), "not_applicable", Phrase("Aiming is for ranged attacks only.")
    )
    play.require(
        not (options.called_shot and weapon.area), "not_applicable", Phrase("An area attack cannot be a called shot.")
    )
    if sheet.has("aiming") and weapon.ranged:
        return options.but(aim=options.aim or "bonus")
    unearned = options.aim and turn_of(play, sheet.id)
    play.require(not unearned, "not_applicable", Phrase("{who} has not spent a turn aiming.", who=sheet.label))
    return options


def _rate(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> int:
    """The rate of fire (S31), or in melee the dice of Frenzy, once a turn (S54)."""
    turn = turn_of(play, sheet.id)
    if weapon.ranged or weapon.area:
        most = 1 if weapon.area else weapon.rof
        rate = options.rof or 1
    else:
        most = 1 if turn and "frenzy" in turn.once_only else max(1, effects_of(play.state, sheet).perk("melee_dice"))
        rate = options.rof or most
        if rate > 1:
            first_time_this_turn(play, sheet.id, "frenzy")
    play.require(
        rate <= most,
        "not_applicable",
        Phrase("Rate {rate} is too high: {weapon} allows {most} here.", rate=rate, weapon=weapon.label, most=most),
    )
    return rate


def _pay_for_stance(
    play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions, struck: tuple[str, ...]
) -> None:
    if options.wild_attack and play.rules.wild_attack_cost == "parry":
        add_condition(play, sheet.id, "exposed", ends="start_of_next_turn")
    elif options.wild_attack:
        add_condition(play, sheet.id, "vulnerable", ends="end_of_next_turn")
    if weapon.ranged:
        end_conditions(play, sheet.id, "aiming")
    end_conditions_where(play, sheet.id, lambda c: c.name == "the_drop" and c.source in (None, *struck))


def _assign_dice(targets: Sequence[SavageTarget], rate: int) -> tuple[int, ...]:
    """S32, without the kill order."""
    assigned = [index for index, target in enumerate(targets) for _ in range(target.assigned_dice or 1)]
    if any(target.assigned_dice for target in targets) and (
        len(assigned) > rate or (targets[-1].assigned_dice and len(assigned) < rate)
    ):
        raise Malformed(
            "invalid_request",
            Phrase(
                "The targets are assigned {assigned} dice, and the attack has {rate}.",
                assigned=len(assigned),
                rate=rate,
            ),
        )
    return (*assigned, *(len(targets) - 1,) * rate)[:rate]


def _damage(by: Attacker) -> DamageSpec:
    """S39: Strength first, then the weapon's dice."""
    formula = parse_formula(by.weapon.damage)
    strength = attribute_die(by.play.state, by.sheet, "strength") if formula.strength else None
    fixed = [("trait_bonus", strength.plus if strength else 0), ("weapon", formula.fixed)]
    declared = labelled([("modifier", by.options.damage_modifier)], declared=True)
    return DamageSpec(
        character=by.sheet.id,
        sides=(strength.sides, *formula.sides) if strength else formula.sides,
        modifiers=(*labelled([*fixed, *damage_modifiers(by)]), *declared),
    )
