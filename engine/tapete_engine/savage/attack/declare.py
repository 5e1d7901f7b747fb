"""Checks an attack, pays for it, and fixes its numbers before any die is rolled."""

from collections.abc import Iterable, Sequence

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.map import Square
from tapete_engine.model.savage.encounter import Pairing
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.close_quarters import shoot_from_melee
from tapete_engine.savage.attack.damage import against, at_range, damage_of, without_called_shot
from tapete_engine.savage.attack.facts import attack_facts
from tapete_engine.savage.attack.fire import loaded, rate_of, require_able, rounds_used
from tapete_engine.savage.attack.modifiers import Attacker, attack_roll
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.attack.spots import Spot, aim_at
from tapete_engine.savage.attack.spread import in_reach, suppressed, swept
from tapete_engine.savage.attack.targets import Mark, mark_target
from tapete_engine.savage.attack.uses import as_used
from tapete_engine.savage.attack.weapons import find_weapon, use_weapon
from tapete_engine.savage.economy import (
    MAX_ACTIONS,
    first_time_this_turn,
    spend_action,
    spend_whole_turn,
    turn_of,
)
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.wielding import facts_of_weapon, wielded
from tapete_engine.savage.harm.blow import DamageSpec
from tapete_engine.savage.lookup import place_of, savage
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.conditions import add_condition, end_conditions, end_conditions_where
from tapete_engine.table.events.rolls import AttackDeclared
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule, require_within
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState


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
    facts: tuple[str, ...] = ()
    """What is true of it, whoever its target is."""
    shares_roll: bool = False
    """Its one result is judged against every mark."""
    most_hits: int | None = None
    """Set for suppressive fire (T17)."""
    lashes_at: tuple[Id, ...] | None = None
    """Whom a critical failure may strike, if the attacker is one to lash out."""
    reported: bool = True
    """It is what the action's summary tells."""

    @property
    def aimed(self) -> Mark:
        """What an area attack is rolled against."""
        return self.spot.mark if self.spot else self.marks[0]

    def damage_against(self, state: TableState, mark: Mark, *, raised: bool) -> DamageSpec:
        spec = at_range(self.damage, self.weapon, mark.distance).but(bonus_die=raised)
        return against(state, spec, self.weapon, frozenset(self.facts), mark)

    def stray_damage(self, mark: Mark, *, raised: bool = False) -> DamageSpec:
        """Whoever is struck in the target's place was not hit where the attacker aimed (S34, S47)."""
        return without_called_shot(at_range(self.damage, self.weapon, mark.distance)).but(bonus_die=raised)

    def undoubled(self) -> "Attack":
        """As it goes on after its first hit."""
        return self.but(damage=self.damage.but(doubled_by=None)) if self.damage.doubled_by else self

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
    effects = effects_of(play.state, sheet)
    used = as_used(play, sheet, held.weapon, options, targets)
    weapon = loaded(wielded(effects, sheet, used), options)
    if len(targets) > 1 and len({(target.character, target.vehicle) for target in targets}) < len(targets):
        raise Malformed("invalid_request", Phrase("A target is listed twice."))
    if effects.perk("intangible") and "magic" not in weapon.traits:
        ghostly = Phrase("{who} is intangible, so only magic of theirs can strike.", who=sheet.label)
        play.refuse_unless_forced("weapon_unusable", ghostly)
    if options.the_drop:
        play.require_gm(Phrase("grant the Drop"))
    for bystander in bystanders:
        savage(play.find(bystander))
    turn_penalties = () if free else _take_action(play, sheet, weapon, options)
    options = options if free else _checked(play, sheet, weapon, options)
    require_able(play, sheet, used, options)
    rate = 1 if free else rate_of(play, sheet, weapon, options)
    place = place_of(play.state, sheet.id)
    facts = attack_facts(play, sheet, weapon, options, rate)
    by = Attacker(play, sheet, weapon, options, rate, place.group if place else None, effects, facts, turn_penalties)
    spot, marks = aim_at(by, at) if at and not options.suppress else (None, _marks(by, targets, bystanders, at))
    if held.weapon.reach:
        _require_reach(by, marks)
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
    use_weapon(
        play, sheet, held, rate, rounds_used(weapon, options, rate), off_hand=options.off_hand, ranged=weapon.ranged
    )
    _pay_for_stance(play, sheet, weapon, options, struck)
    _stand_still(by)
    shares_roll = options.sweep or options.suppress
    lashes_out = weapon.attack_skill == "fighting" and effects.perk("lashes_out", facts)
    return Attack(
        attacker=sheet.id,
        weapon=weapon,
        roll=attack_roll(by, struck[0] if struck else None),
        marks=marks,
        assigned=None if play.rules.kill_order or weapon.area or shares_roll else _assign_dice(targets, rate),
        damage=damage_of(by),
        bystanders=bystanders,
        spot=spot,
        facts=tuple(sorted(facts)),
        shares_roll=shares_roll,
        most_hits=rate if options.suppress else None,
        lashes_at=_around(by, targets, bystanders) if lashes_out else None,
    )


def _marks(
    by: Attacker, targets: Sequence[SavageTarget], bystanders: tuple[str, ...], at: Square | None
) -> tuple[Mark, ...]:
    """On a map, a list of bystanders or of those under an area replaces the map's (M6)."""
    listed = ["targets"] * by.weapon.area + ["bystanders"] * bool(bystanders)
    if listed and board_of(by.play.state, by.sheet.id):
        overrule(by.play, by.sheet.id, None, listed)
    if by.options.suppress:
        return suppressed(by, targets, at)
    targets = swept(by, targets) if by.options.sweep else targets
    return tuple(mark_target(by, target, bystanders_named=bool(bystanders)) for target in targets)


def _require_reach(by: Attacker, marks: tuple[Mark, ...]) -> None:
    """With no map, a weapon that has a `reach` is held to it by the distance that the request gives (T18)."""
    if by.weapon.ranged or by.weapon.area or board_of(by.play.state, by.sheet.id):
        return
    for mark in marks:
        require_within(by.play, by.sheet.id, mark.blow.target, mark.distance or 0, by.weapon.reach)


def _around(by: Attacker, targets: Sequence[SavageTarget], bystanders: tuple[str, ...]) -> tuple[str, ...]:
    """Those in the attacker's reach, as far as the map or the request tells."""
    neighbours = (one for target in targets for one in (*target.adjacent_foes, *target.adjacent_allies))
    return tuple(dict.fromkeys((*in_reach(by), *bystanders, *neighbours)))


def _stand_still(by: Attacker) -> None:
    """Whoever has gained by not moving this turn cannot move afterwards (T20)."""
    gains = by.effects.holding("add", ("attack",), by.facts)
    if any("moved" in one.unless for one in gains) or (by.weapon.snapfire and "moved" not in by.facts):
        first_time_this_turn(by.play, by.sheet.id, "stands_still")


def _take_action(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> Modifiers:
    effects = effects_of(play.state, sheet)
    if effects.may_grant("whole_turn_attack") and effects.perk("whole_turn_attack", facts_of_weapon(effects, weapon)):
        spend_whole_turn(play, sheet)
        return ()
    kind: Pairing = "ranged" if weapon.ranged else "melee"
    turn = turn_of(play, sheet.id)
    two_weapons = options.two_weapons or options.off_hand or (turn is not None and turn.pairing == kind)
    paired = two_weapons and effects.perk("paired_ranged" if weapon.ranged else "paired_melee")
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
    if options.wild_attack and weapon.ranged:
        play.refuse_unless_forced("not_applicable", Phrase("A wild attack is for melee only."))
    if options.aim and not weapon.ranged:
        play.refuse_unless_forced("not_applicable", Phrase("Aiming is for ranged attacks only."))
    if options.called_shot and weapon.area:
        play.refuse_unless_forced("not_applicable", Phrase("An area attack cannot be a called shot."))
    if not weapon.ranged and effects_of(play.state, sheet).perk("only_wild_attacks"):
        return options.but(wild_attack=True)
    if sheet.has("aiming") and weapon.ranged:
        return options.but(aim=options.aim or "bonus")
    if options.aim and turn_of(play, sheet.id):
        play.refuse_unless_forced("not_applicable", Phrase("{who} has not spent a turn aiming.", who=sheet.label))
    return options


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
