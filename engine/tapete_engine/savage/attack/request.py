"""What a caller declares about a savage attack."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Bonus
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.sheet import Location
from tapete_engine.savage.economy import Declared
from tapete_engine.savage.effects.facts import Situations
from tapete_engine.table.commands import Modified


class SavageOptions(Declared, Modified):
    use: Literal["melee", "ranged", "thrown"] | None = None
    """Of a weapon with both; `thrown` is `ranged`. By default melee, unless the target is out of reach (E7)."""
    rof: Annotated[int, Field(ge=1, le=100)] | None = None
    """The rate of fire used; default 1 (S31). In melee, the dice of Frenzy, which is used by default."""
    bipod: bool = False
    """No Recoil at a rate of fire above 1 (S31)."""
    wild_attack: bool = False
    """In melee, +2 to hit and to damage, at the price that `wild_attack_cost` sets (S24)."""
    called_shot: Location | None = None
    """Where to hit: −2 for a limb, −4 for the head or vitals, −6 for an eye (S25)."""
    off_hand: bool = False
    """−2 to hit, unless Ambidextrous (S26)."""
    two_weapons: bool = False
    """One of a pair of attacks, one with each hand (S26). `off_hand` implies it."""
    aim: Literal["bonus", "offset"] | None = None
    """+2, or up to 4 points off cover and a called shot (S28). In an encounter it needs a turn of aiming."""
    the_drop: bool = False
    """The GM's alone, who can also grant it ahead as the condition `the_drop` (S29)."""
    non_lethal: bool = False
    """With the Drop, knock out instead."""
    light: Literal["dim", "dark", "pitch"] | None = None
    """−2, −4 or −6 to hit (S35); null for good light."""
    unstable_platform: bool = False
    """Implied aboard a moving vehicle."""
    running: bool = False
    """Outside an encounter, that the attacker also runs this turn."""
    moved: bool = False
    """That the attacker moves this turn, which matters to Rock and Roll, to Marksman and to `snapfire`."""
    situations: Situations = ()
    """The situational Edges and Hindrances that hold, the attacker's or a target's, by name."""
    in_melee: bool = False
    """With no map, that a foe is next to the attacker, which matters under `melee_hinders_shooting` (T23)."""
    may_evade: bool = False
    """With `at`, that whoever is under the template may dive out of it (S33)."""
    important: bool = False
    """An Extra can fail critically (S4)."""
    damage_modifier: Bonus = 0
    """Added to each damage roll."""
    bump: Direction | None = None
    """In a chase, which way a victim is Bumped."""
    sweep: bool = False
    """With Sweep, one Fighting roll against each of the targets, and on a map against everybody else in reach."""
    suppress: bool = False
    """Suppressive fire on the targets, or on a medium blast `at` a square, by default at the weapon's rate (T17)."""
    double_tap: bool = False
    """With Double Tap, +1 to hit and to damage for twice the ammunition."""
    three_round_burst: bool = False
    """+1 to hit and to damage for three rounds, with a weapon that has it (T21)."""
    both_barrels: bool = False
    """+4 to damage for two shells, with a `double_barreled` weapon (T19)."""
    slugs: bool = False
    """A shotgun fires slugs: 2d10 at any range, without its +2 to hit (T19)."""

    @property
    def is_for_shooting(self) -> bool:
        special_fire = self.suppress or self.double_tap or self.three_round_burst or self.both_barrels or self.slugs
        return bool(self.aim or self.bipod or special_fire)

    @model_validator(mode="after")
    def _one_way_to_fire(self) -> Self:
        at_one_target = self.double_tap or self.three_round_burst
        if self.suppress + self.both_barrels + at_one_target > 1:
            raise ValueError(Phrase("of the special ways to fire, only Double Tap and a three-round burst go together"))
        if (at_one_target or self.both_barrels) and (self.rof or 1) > 1:
            raise ValueError(Phrase("Double Tap, a three-round burst and both barrels are fired at rate 1"))
        if self.suppress and (self.called_shot or self.non_lethal):
            raise ValueError(Phrase("suppressive fire is neither a called shot nor non-lethal"))
        return self
