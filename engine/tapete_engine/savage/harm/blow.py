"""A blow on its way to a target, and the arithmetic of damage against Toughness (S39, S40)."""

from collections.abc import Iterable
from typing import Literal, get_args

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.traced import Die, Modifiers, Role, kept_total, labelled, sum_of
from tapete_engine.model.savage.harms import Poison, harm_facts
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.sheet import Location, SavageSheet
from tapete_engine.model.savage.vehicle import Crew, Vehicle
from tapete_engine.savage.body import armor_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.defenses import Defenses, defenses
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec, raises
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.stats import toughness
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

Effect = Literal["none", "heavy_armor", "shaken", "second_shaken", "wounds", "jolted"]
RAISE_DIE = 6


class Blow(Frozen):
    target: Id
    crew: Crew | None = None
    """Set when the target is a vehicle."""
    attacker: Id | None = None
    ap: int = 0
    heavy: bool = False
    location: Location | None = None
    cover_armor: int = 0
    knocks_out: bool = False
    spares: bool = False
    """It is non-lethal: whoever it would fell is knocked out instead."""
    collision: bool = False
    bumps: bool = True
    bump: Direction | None = None
    slot: int | None = None
    """Its place in the verb's summary."""
    traits: tuple[str, ...] = ()
    """What the harm is, such as `fire`."""
    manner: tuple[str, ...] = ()
    """What else is true of it, such as `melee`, `area` or `joker`."""
    raised: bool = False
    finds_gaps: Literal["with_a_raise", "always"] | None = None
    """When it meets the lowest armor that the target has."""
    poison: Poison | None = None

    @property
    def facts(self) -> set[str]:
        """Where it lands counts as a trait, for a creature whose weakness is its head."""
        traits = (*self.traits, self.location) if self.location else self.traits
        return harm_facts(traits).union(self.manner) if traits else set(self.manner)

    def holds(self) -> Iterable[str]:
        return (self.target, *(self.crew.aboard if self.crew else ()))


class DamageSpec(Frozen):
    character: Id | None = None
    """Who may reroll it."""
    role: Role = "damage"
    sides: tuple[int, ...]
    bonus_die: bool = False
    bonus_sides: int = RAISE_DIE
    modifiers: Modifiers = ()
    doubled_by: str | None = None
    """What doubles its total, if anything does."""

    def throw(self, chance: Chance) -> tuple[int, tuple[Die, ...]]:
        """Every die aces, and a raise adds one more (S2, S39)."""
        dice = [chance.roll(self.role, sides, aces=True) for sides in self.sides]
        if self.bonus_die:
            dice.append(chance.roll("bonus", self.bonus_sides, aces=True))
        return max(0, kept_total(dice) + sum_of(self.modifiers)) * (2 if self.doubled_by else 1), tuple(dice)

    def shown_with(self, total: int) -> Modifiers:
        """Doubling shows as one more modifier, so that the parts add up to the total."""
        return (*self.modifiers, *labelled([(self.doubled_by, total // 2)])) if self.doubled_by else self.modifiers


def target_of(play: Play, blow: Blow) -> SavageSheet | Vehicle:
    return play.state.vehicles[blow.target] if blow.crew else sheet_of(play, blow.target)


def evade_spec(play: Play, character: str) -> RollSpec | None:
    """The roll to dive out of a blast (S33); None for someone who cannot."""
    sheet = sheet_of(play, character)
    if effects_of(play.state, sheet).barred_by("evade"):
        return None
    return trait_spec(play, sheet, "agility", "evade", labelled([("evading_blast", -2)]), role="resist")


def toughness_against(state: TableState, target: SavageSheet | Vehicle, blow: Blow) -> int:
    """Armor piercing cancels armor only (S39), cover can give armor (S30), and an eye has none (S25)."""
    if isinstance(target, Vehicle):
        bare, worn = target.toughness - target.armor, target.armor
    else:
        effects = effects_of(state, target)
        worn = armor_of(effects, target)
        bare = toughness(state, target) - worn
        if blow.location:
            worn = armor_of(effects, target, blow.location)
        if blow.finds_gaps == "always" or (blow.finds_gaps and blow.raised):
            worn = min(worn, *(armor_of(effects, target, place) for place in get_args(Location) if place != "eye"))
    return bare if blow.location == "eye" else bare + max(0, worn + blow.cover_armor - blow.ap)


def effect_thresholds(state: TableState, target: SavageSheet | Vehicle, blow: Blow, wounds: int) -> list[int]:
    """The amounts of damage at which `effect_on` can change, up to the one that causes this many wounds."""
    needed = toughness_against(state, target, blow) - sum_of(defenses(state, target, blow.facts).modifiers)
    return [needed, needed + 1, *range(needed + 4, needed + 4 * wounds + 1, 4)]


def effect_on(state: TableState, target: SavageSheet | Vehicle, blow: Blow, damage: int) -> tuple[Effect, int]:
    """What the damage does, and its wounds before any Soak (S35, S40, S57, C19)."""
    own, needed = defenses(state, target, blow.facts), toughness_against(state, target, blow)
    return effect_past(state, target, blow, damage, own, needed)


def effect_past(
    state: TableState, target: SavageSheet | Vehicle, blow: Blow, damage: int, own: Defenses, needed: int
) -> tuple[Effect, int]:
    """The same, for one who has worked out the target's defenses and Toughness."""
    if own.unharmed or (target.wrecked if isinstance(target, Vehicle) else target.has("dead")):
        return "none", 0
    effects = effects_of(state, target)
    if (target.heavy_armor or effects.perk("heavy_armor")) and not blow.heavy and blow.location != "eye":
        return "heavy_armor", 0
    damage += sum_of(own.modifiers)
    if own.unwounded:
        return "shaken" if damage >= needed else "none", 0
    if wounds := raises(damage, needed):
        return "wounds", wounds
    if isinstance(target, Vehicle):
        return "jolted" if damage > needed or (damage == needed and state.rules.vehicle_hit_on_tie) else "none", 0
    if damage < needed:
        return "none", 0
    if target.has("shaken") and not effects.perk("ignores_second_shaken"):
        return "second_shaken", 1
    return "shaken", 0
