"""A casting as data, from its declaration until it has reached its last target."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.custom_powers import CustomPower
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.map import Square
from tapete_engine.model.savage.orders import MaintainOrder
from tapete_engine.model.savage.powers import POWERS
from tapete_engine.model.savage.powers.rows import Power, Routine, Worked
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import set_condition
from tapete_engine.table.play import Play

STRONG_PENALTY = -2


class Subject(Frozen):
    """One target, as it stood when the power was declared."""

    mark: Mark
    """Its modifiers are those that count against this target alone (P12)."""
    unwilling: bool
    choice: str = ""
    touch: RollSpec | None = None
    """The Fighting roll that must hit first (P7)."""

    @property
    def id(self) -> str:
        return self.mark.blow.target


class Casting(Frozen):
    power_name: str
    own_power: CustomPower | None
    """The table's definition as it then stood."""
    name: str | None
    """The caster's own name for it."""
    attack: Attack
    """The roll, the damage and the area, in the shape that an attack's steps take. Its marks are in `subjects`."""
    subjects: tuple[Subject, ...]
    own_mark: Mark
    """The caster's, on which that of a summoned ally is modelled."""
    at: Square | None = None
    spared: tuple[Id, ...] = ()
    modifiers: tuple[str, ...]
    choice: str
    size: int
    cost: int
    """After Shorting."""
    text: str
    maintain: MaintainOrder | None
    running: str = ""
    """The id that it takes among the caster's running powers."""

    @property
    def power(self) -> Power:
        return (self.own_power.as_row() if self.own_power else POWERS[self.power_name]).modified(self.modifiers)

    @property
    def caster(self) -> str:
        return self.attack.attacker

    @property
    def skill(self) -> str:
        return self.attack.weapon.attack_skill

    @property
    def resist_modifier(self) -> int:
        return STRONG_PENALTY * ("strong" in self.modifiers)

    def holds(self) -> Iterable[str]:
        return (self.caster, *(piece for one in self.subjects for piece in one.mark.blow.holds()))


class Touched(Frozen):
    """A power that was activated, as it reaches one target."""

    casting: Casting
    """Without its subjects."""
    subject: Subject
    roll: TraitRoll
    """With this target's own modifiers."""
    raises: int
    slot: int | None = None
    """Its place in the verb's summary."""

    @property
    def target(self) -> str:
        return self.subject.id

    @property
    def worked(self) -> Worked:
        return Worked(self.raises > 0, self.subject.choice, self.casting.size, self.casting.modifiers)

    def enchantment(self, **details: Any) -> Enchantment:
        casting = self.casting
        lasting = casting.running if casting.power.lasts else None
        fields: dict[str, Any] = {"power": casting.power_name, "caster": casting.caster, "running_power": lasting}
        return Enchantment(**fields, strength=1 + (self.raises > 0), modifier=casting.resist_modifier).but(**details)

    def leave(self, play: Play, name: str, enchantment: Enchantment | None = None, **details: Any) -> None:
        """A condition that lasts as the power does; after an instant one, until the target's next turn ends (P16)."""
        enchantment = enchantment or self.enchantment()
        stays = enchantment.running_power or enchantment.shaken_off_by or "until" in details
        usual: dict[str, Any] = {"source": self.casting.caster, "ends": None if stays else "end_of_next_turn"}
        left = Condition(name=name, enchantment=enchantment, **(usual | details))
        better = next((had for had in play.state.characters[self.target].conditions if _outdoes(had, left)), None)
        if better is None:
            set_condition(play, self.target, left)
        elif left.until and better.until and left.until > better.until:
            # With no source it stands beside the better one, and counts once that has lapsed.
            set_condition(play, self.target, left.but(source=None))

    def holds(self) -> Iterable[str]:
        lasts = self.casting.power.lasts
        return (*self.subject.mark.blow.holds(), *[self.casting.caster] * lasts)


def _outdoes(had: Condition, new: Condition) -> bool:
    """What one caster's instant power leaves would take the place of their last, though the better counts (P15)."""
    old, fresh = had.enchantment, new.enchantment
    if not (old and fresh and had.is_same(new)):
        return False
    if old.strength == fresh.strength:
        return bool(old.shaken_off_by) and old.modifier < fresh.modifier
    return old.strength > fresh.strength and had.effects != new.effects


class Intent(NamedTuple):
    """What is declared of one target, for a routine to check before anything is spent."""

    caster: SavageSheet
    target: SavageSheet
    choice: str
    modifiers: tuple[str, ...]


Check = Callable[[Play, Intent], str]
"""It refuses, or gives the choice as the routine will read it."""
Work = Callable[[Play, Touched], Steps]
CHECKS: dict[Routine | None, Check] = {}
WORKS: dict[Routine | None, Work] = {}


def checks(routine: Routine) -> Callable[[Check], Check]:
    return lambda check: CHECKS.setdefault(routine, check)


def works(routine: Routine) -> Callable[[Work], Work]:
    return lambda work: WORKS.setdefault(routine, work)
